cmake_minimum_required(VERSION 3.25)
project(pqvp_firmware LANGUAGES C ASM)

if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "riscv32")
  message(FATAL_ERROR "Configure the firmware with --toolchain cmake/RiscvToolchain.cmake")
endif()

option(PQVP_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
option(PQVP_TESTS "Build the programs that test the SDK" OFF)
set(PQVP_IMAGE_DIR "${PROJECT_BINARY_DIR}/images" CACHE PATH "Where the images go")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-O2 -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion
  $<$<BOOL:${PQVP_WARNINGS_AS_ERRORS}>:-Werror>)
# For clang-tidy, which reads these commands and has no use for --specs.
add_compile_options(-Wno-unused-command-line-argument)

include(Images.cmake)
add_subdirectory(sdk)
link_libraries(pqvp_sdk_headers)
add_subdirectory(crypto)

add_library(kem_app OBJECT apps/kem/arguments.c apps/kem/files.c apps/kem/main.c)
target_link_libraries(kem_app PRIVATE pqvp_crypto_headers)

# A kernel is compiled once for each scheme, or once in all if it is in a folder named common.
function(add_kernel file scheme list)
  cmake_path(RELATIVE_PATH file BASE_DIRECTORY "${PROJECT_SOURCE_DIR}/crypto" OUTPUT_VARIABLE name)
  if(name MATCHES "/common/")
    set(scheme pqvp_crypto_headers)
  endif()
  string(MAKE_C_IDENTIFIER "${scheme}/${name}" target)
  if(NOT TARGET ${target})
    add_library(${target} OBJECT "${file}")
    target_link_libraries(${target} PRIVATE ${scheme})
    set_source_files_properties("${file}" PROPERTIES COMPILE_OPTIONS -O2)
  endif()
  set(${list} ${${list}} $<TARGET_OBJECTS:${target}> PARENT_SCOPE)
endfunction()

# Links a main program with an image's kernels. The linker takes a kernel from the scheme's archive
# only if the back end has not defined it already.
function(add_program name image main)
  set(kernels "")
  foreach(file IN LISTS PQVP_KERNELS_OF_${image})
    if(image MATCHES "-paper$")
      list(APPEND kernels "${file}")  # At the optimisation level of the paper's baseline.
    else()
      add_kernel("${file}" ${PQVP_SCHEME_OF_${image}} kernels)
    endif()
  endforeach()
  pqvp_add_firmware(${name} SOURCES ${kernels})
  target_link_libraries(${name} PRIVATE ${main} ${PQVP_SCHEME_OF_${image}})
endfunction()

foreach(image IN LISTS PQVP_IMAGES)
  add_program(${image} ${image} kem_app)
  set_target_properties(${image} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PQVP_IMAGE_DIR}")
endforeach()

add_subdirectory(apps/bench)

if(PQVP_TESTS)
  add_subdirectory(../tests/firmware/programs test-programs)
endif()
