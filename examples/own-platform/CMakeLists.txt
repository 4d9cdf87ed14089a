# pqvp's core and TYRCA in a SystemC platform from outside:
#
#   cmake -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build && build/own-platform
cmake_minimum_required(VERSION 3.25)
project(own_platform LANGUAGES CXX)

find_package(pqvp REQUIRED COMPONENTS models)

add_executable(own-platform main.cpp)
# pqvp::models is enough for a platform that runs no RTL.
target_link_libraries(own-platform PRIVATE pqvp::rtl)
