# One libFuzzer program for each source file. Use the `fuzz` preset, which instruments the library too.
file(GLOB fuzzers CONFIGURE_DEPENDS *.cpp)
foreach(source ${fuzzers})
  cmake_path(GET source STEM name)
  add_executable(fuzz_${name} ${source})
  target_link_libraries(fuzz_${name} PRIVATE rangeseg rangeseg_private -fsanitize=fuzzer)
endforeach()
