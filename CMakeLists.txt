cmake_minimum_required(VERSION 3.21)
project(rangeseg VERSION 0.2.0 LANGUAGES CXX)

option(RANGESEG_INSTALL "Install the C++ library" ${PROJECT_IS_TOP_LEVEL})
option(RANGESEG_PYTHON "Build the Python extension" OFF)
option(RANGESEG_TESTS "Build the C++ tests" OFF)
option(RANGESEG_FUZZ "Build the fuzzers" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

find_package(Threads REQUIRED)
include(cpp/cmake/compile_in_groups.cmake)

# What our own sources need to see the vendored libraries. Users of rangeseg never do.
add_library(rangeseg_private INTERFACE)
target_include_directories(rangeseg_private INTERFACE cpp/src)
target_include_directories(rangeseg_private SYSTEM INTERFACE
  third_party/earcut third_party/eigen third_party/highway third_party/nanoflann)
target_compile_definitions(rangeseg_private INTERFACE
  # Renamed, so that the linker cannot mix them with a host program's copies built with other flags.
  Eigen=rangeseg_eigen hwy=rangeseg_hwy mapbox=rangeseg_mapbox nanoflann=rangeseg_nanoflann
  HWY_STATIC_DEFINE HWY_COMPILE_ALL_ATTAINABLE
  # Kernels keep arrays of vectors, which sizeless targets forbid. The other targets add nothing to their neighbours.
  "HWY_DISABLED_TARGETS=(HWY_ALL_SVE|HWY_RVV|HWY_SSSE3|HWY_SSE4|HWY_AVX3_DL|HWY_AVX3_ZEN4|HWY_AVX3_SPR)")
target_compile_options(rangeseg_private INTERFACE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-Wall -Wextra -fno-math-errno -fno-trapping-math>
  # GCC would copy the body of each short loop for every count that it may have, which is slower to build and to run.
  $<$<CXX_COMPILER_ID:GNU>:-fno-peel-loops>)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS cpp/src/*.cpp third_party/highway/hwy/*.cc)
add_library(rangeseg STATIC ${sources})
add_library(rangeseg::rangeseg ALIAS rangeseg)
compile_in_groups(rangeseg)
target_precompile_headers(rangeseg PRIVATE cpp/cmake/precompiled.hpp)
# Earcut loops for ever unless a triangle with a repeated corner has no area, and fused multiply-adds leave it some.
set_source_files_properties(cpp/src/formats/triangulation.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off>)
target_compile_features(rangeseg PUBLIC cxx_std_20)
target_include_directories(rangeseg PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/cpp/include>)
target_link_libraries(rangeseg PRIVATE $<BUILD_INTERFACE:rangeseg_private> Threads::Threads)
set_target_properties(rangeseg PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)

if(RANGESEG_INSTALL)
  include(cpp/cmake/install.cmake)
endif()

if(RANGESEG_PYTHON)
  set(PYBIND11_FINDPYTHON ON)
  find_package(pybind11 CONFIG REQUIRED)
  file(GLOB bindings CONFIGURE_DEPENDS cpp/bindings/*.cpp)
  pybind11_add_module(_core NO_EXTRAS ${bindings})
  target_link_libraries(_core PRIVATE rangeseg rangeseg_private)
  compile_in_groups(_core)
  # The bindings only convert, and compile twice as fast this way.
  target_compile_options(_core PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O1>)
  install(TARGETS _core DESTINATION rangeseg COMPONENT python)
endif()

if(RANGESEG_TESTS)
  enable_testing()
  add_subdirectory(tests/cpp)
endif()

if(RANGESEG_FUZZ)
  add_subdirectory(fuzz)
endif()
