cmake_minimum_required(VERSION 3.21)
project(rangeseg_benchmark LANGUAGES CXX)

add_subdirectory(../.. rangeseg)
add_executable(rangeseg_benchmark main.cpp)
target_link_libraries(rangeseg_benchmark PRIVATE rangeseg::rangeseg)
