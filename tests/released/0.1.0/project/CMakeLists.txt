# A user's project, as the manual of release 0.1.0 has it written. With the toolchain file it builds
# firmware, and otherwise the parts for the host.
cmake_minimum_required(VERSION 3.25)
project(released LANGUAGES C)

if(CMAKE_CROSSCOMPILING)
  find_package(pqvp 0.1 REQUIRED)
  add_library(own-library STATIC sdk.c)
  target_link_libraries(own-library PRIVATE pqvp_sdk_headers)
  pqvp_add_firmware(sdk SOURCES sdk.c STACK_SIZE 64K RAM_SIZE 16M CSRAM_SIZE 1M)
  target_compile_options(sdk PRIVATE -Werror=incompatible-pointer-types)
  target_link_options(sdk PRIVATE LINKER:--no-gc-sections)
  return()
endif()

enable_language(CXX)
find_package(pqvp 0.1 REQUIRED COMPONENTS models)
foreach(program IN ITEMS models own_blocks platform)
  add_executable(${program} ${program}.cpp)
  target_link_libraries(${program} PRIVATE pqvp::models)
endforeach()
add_library(plugin MODULE plugin.c)

foreach(path IN ITEMS "${PQVP_PROGRAM}" "${PQVP_INCLUDE_DIR}/pqvp/encodings/tyrca.h"
    "${PQVP_RTL_DIR}/cvxif_stage.sv" "${PQVP_RTL_DIR}/cvxif_verdicts.sv"
    "${PQVP_RTL_DIR}/tyrca_encoding_pkg.sv")
  if(NOT EXISTS "${path}" OR NOT TARGET pqvp::pqvp)
    message(FATAL_ERROR "The package lacks ${path} or pqvp::pqvp")
  endif()
endforeach()
# Only the call is of interest; other tests build plug-ins.
pqvp_add_rtl_plugin(my-tyrca BLOCK tyrca TOP top SOURCES "${PQVP_RTL_DIR}/cvxif_pkg.sv" STATE u.q
  OPTIONS -GWidth=4 OUTPUT rtl.so LINT)
set_target_properties(my-tyrca PROPERTIES EXCLUDE_FROM_ALL ON)
