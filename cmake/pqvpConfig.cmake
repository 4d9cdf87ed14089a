# What find_package(pqvp) offers:
#
#   pqvp_add_rtl_plugin  see Verilator.cmake
#   pqvp::pqvp           the program, also as the path PQVP_PROGRAM
#   PQVP_RTL_DIR         the shared SystemVerilog: cvxif_*.sv and BLOCK_encoding_pkg.sv
#   PQVP_INCLUDE_DIR     the same encodings for C, as <pqvp/encodings/BLOCK.h>
if(CMAKE_VERSION VERSION_LESS 3.25 OR NOT CMAKE_CXX_COMPILER_LOADED)
  set(pqvp_FOUND FALSE)
  set(pqvp_NOT_FOUND_MESSAGE "pqvp needs CMake 3.25, and a project with the language CXX.")
  return()
endif()
cmake_policy(VERSION 3.25)

cmake_path(SET PQVP_PROGRAM NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../../../bin/pqvp")
cmake_path(SET PQVP_RTL_DIR NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../rtl")
cmake_path(SET PQVP_INCLUDE_DIR NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../include")
if(NOT TARGET pqvp::pqvp)
  add_executable(pqvp::pqvp IMPORTED)
  set_target_properties(pqvp::pqvp PROPERTIES IMPORTED_LOCATION "${PQVP_PROGRAM}")
endif()

include("${CMAKE_CURRENT_LIST_DIR}/Verilator.cmake")
