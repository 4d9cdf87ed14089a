# What find_package(pqvp) offers; docs/guide/install.md has more.
#
#   pqvp::pqvp           the program, also as the path PQVP_PROGRAM
#   PQVP_RTL_DIR         the shared SystemVerilog: cvxif_*.sv and BLOCK_encoding_pkg.sv
#   PQVP_INCLUDE_DIR     the same encodings for C, as <pqvp/encodings/BLOCK.h>
#   pqvp_add_firmware    with the toolchain file; see ../firmware/sdk/CMakeLists.txt
#   pqvp::models         without it; the component `models` insists on its dependencies
#   pqvp::rtl            the same, with the blocks' RTL and lockstep
#   pqvp_add_rtl_plugin  without it; see Verilator.cmake
if(CMAKE_VERSION VERSION_LESS 3.25)
  set(pqvp_FOUND FALSE)
  set(pqvp_NOT_FOUND_MESSAGE "pqvp needs CMake 3.25.")
  return()
endif()
cmake_policy(VERSION 3.25)

file(REAL_PATH "${CMAKE_CURRENT_LIST_DIR}" pqvp_home)
cmake_path(GET pqvp_home PARENT_PATH pqvp_home)
cmake_path(SET PQVP_PROGRAM NORMALIZE "${pqvp_home}/../../bin/pqvp")
set(PQVP_RTL_DIR "${pqvp_home}/rtl")
set(PQVP_INCLUDE_DIR "${pqvp_home}/include")
if(NOT TARGET pqvp::pqvp)
  add_executable(pqvp::pqvp IMPORTED)
  set_target_properties(pqvp::pqvp PROPERTIES IMPORTED_LOCATION "${PQVP_PROGRAM}")
endif()

function(_pqvp_require_host what)
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL "riscv32" OR NOT CMAKE_CXX_COMPILER_LOADED)
    message(FATAL_ERROR "${what} needs a project for the host with the language CXX.")
  endif()
endfunction()

# Verilator is looked for at the first call, which the real function then takes over.
if(NOT COMMAND pqvp_add_rtl_plugin)
  function(pqvp_add_rtl_plugin)
    _pqvp_require_host(pqvp_add_rtl_plugin)
    include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Verilator.cmake")
    pqvp_add_rtl_plugin(${ARGV})
  endfunction()
endif()

if(CMAKE_SYSTEM_PROCESSOR STREQUAL "riscv32")
  enable_language(C ASM)
  if(NOT TARGET pqvp_sdk)
    add_subdirectory("${pqvp_home}/firmware/sdk" "${CMAKE_BINARY_DIR}/pqvp-sdk" EXCLUDE_FROM_ALL)
  endif()
else()
  function(pqvp_add_firmware)
    cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH home)
    message(FATAL_ERROR "Firmware must be cross-compiled. Configure again with\n"
      " --fresh --toolchain \"${home}/toolchain.cmake\"")
  endfunction()
endif()

if(CMAKE_CXX_COMPILER_LOADED AND NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "riscv32")
  include("${CMAKE_CURRENT_LIST_DIR}/FindModels.cmake")
else()
  set(pqvp_models_missing "a project for the host with the language CXX")
endif()
if(NOT pqvp_models_missing)
  set(pqvp_models_FOUND TRUE)
endif()

foreach(pqvp_component IN LISTS pqvp_FIND_COMPONENTS)
  if(pqvp_FIND_REQUIRED_${pqvp_component} AND NOT pqvp_${pqvp_component}_FOUND)
    set(pqvp_FOUND FALSE)
    set(pqvp_NOT_FOUND_MESSAGE "There is no component `${pqvp_component}`, only `models`.")
    if(pqvp_component STREQUAL "models")
      list(JOIN pqvp_models_missing ", " pqvp_NOT_FOUND_MESSAGE)
      string(PREPEND pqvp_NOT_FOUND_MESSAGE "pqvp::models needs ")
    endif()
  endif()
endforeach()
