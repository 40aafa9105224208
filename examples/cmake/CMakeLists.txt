# To profile this project's program, with profcc installed or built in PREFIX:
#
#   cmake -B build --toolchain PREFIX/lib/cmake/profcc/profcc-toolchain.cmake
#   cmake --build build --target report

cmake_minimum_required(VERSION 3.21)
project(hanoi CXX)

add_library(towers Towers.cpp)
add_executable(hanoi Main.cpp)
target_link_libraries(hanoi PRIVATE towers)

find_package(profcc QUIET)
if(profcc_FOUND)
  profcc_add_report(report COMMAND hanoi 16 REPORT --top=5)
endif()
