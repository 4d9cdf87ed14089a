# A core from outside pqvp, as a plug-in for the core's slot:
#
#   cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build
#   PREFIX/bin/pqvp run hqc-128-reference --rtl core=build/example.so
cmake_minimum_required(VERSION 3.25)
project(own_core LANGUAGES CXX)

find_package(pqvp REQUIRED)

pqvp_add_rtl_plugin(example
  BLOCK core
  TOP little_core_obi
  SOURCES little_alu.sv little_csrs.sv little_muldiv.sv little_core.sv little_core_obi.sv)
