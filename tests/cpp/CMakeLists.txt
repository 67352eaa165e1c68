file(GLOB tests CONFIGURE_DEPENDS *.cpp)
add_executable(rangeseg_tests ${tests})
target_link_libraries(rangeseg_tests PRIVATE rangeseg rangeseg_private Threads::Threads)
# The tests do little work of their own, and compile twice as fast this way.
target_compile_options(rangeseg_tests PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O1>)
add_test(NAME rangeseg_tests COMMAND rangeseg_tests)
