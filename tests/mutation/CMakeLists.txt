# Builds the plug-ins alone, from a copy of rtl-cosim/ that scripts/mutate may have changed.
cmake_minimum_required(VERSION 3.25)
project(pqvp_mutants LANGUAGES CXX)

set(RTL_COPY "" CACHE PATH "The copy of rtl-cosim/")
set(COVERAGE_DIR "" CACHE PATH "If set, each instance of a block writes its line coverage there")
# Each plug-in runs only once, so a quick build counts as much as a quick run.
set(CMAKE_BUILD_TYPE Release)
set(CMAKE_CXX_FLAGS_RELEASE -O1)

set(PQVP_GENERATED_DIR "${PROJECT_BINARY_DIR}/generated")
set(PQVP_PLUGIN_DIR "${PROJECT_BINARY_DIR}/plugins")
include(../../cmake/Encodings.cmake)
include(../../cmake/Verilator.cmake)
pqvp_generate_encodings("${PQVP_GENERATED_DIR}")

set(PQVP_VERILATOR_OPTIONS --trace-depth 1)
if(COVERAGE_DIR)
  list(APPEND PQVP_VERILATOR_OPTIONS --coverage-line)
  target_sources(pqvp_plugin_runtime PRIVATE "${verilator_root}/include/verilated_cov.cpp")
  target_compile_definitions(pqvp_plugin_runtime PUBLIC
    VM_COVERAGE=1 PQVP_COVERAGE_DIR="${COVERAGE_DIR}")
endif()

# Each mutant would spend seconds on the same headers. Precompiled ones must be included first.
set_property(TARGET pqvp_plugin_runtime PROPERTY INTERFACE_COMPILE_OPTIONS -fvisibility=hidden)
target_precompile_headers(pqvp_plugin_runtime INTERFACE "${pqvp_root}/rtl-cosim/plugin/hooks.hpp"
  <verilated.h> <verilated_fst_c.h> "${pqvp_root}/rtl-cosim/plugin/design.hpp")

file(GLOB block_lists RELATIVE "${RTL_COPY}" "${RTL_COPY}/*/CMakeLists.txt")
foreach(list IN LISTS block_lists)
  cmake_path(GET list PARENT_PATH block)
  if(EXISTS "${pqvp_root}/models/${block}")
    add_subdirectory("${RTL_COPY}/${block}" ${block})
  endif()
endforeach()
