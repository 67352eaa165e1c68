cmake_minimum_required(VERSION 3.21)
project(rangeseg_example LANGUAGES CXX)
enable_testing()

set(RANGESEG_SOURCE "" CACHE PATH "A checkout of rangeseg to build as part of this project, instead of an installed one")
if(RANGESEG_SOURCE)
  add_subdirectory(${RANGESEG_SOURCE} rangeseg)
else()
  find_package(rangeseg 0.2 REQUIRED)
endif()

add_executable(example main.cpp)
target_link_libraries(example PRIVATE rangeseg::rangeseg)
add_test(NAME example COMMAND example)

# rangeseg needs no Eigen, and does not mind yours.
find_package(Eigen3 QUIET NO_MODULE)
if(Eigen3_FOUND)
  add_executable(with_eigen with_eigen.cpp)
  target_link_libraries(with_eigen PRIVATE rangeseg::rangeseg Eigen3::Eigen)
  add_test(NAME with_eigen COMMAND with_eigen)
endif()
