# The SDK. find_package(pqvp) adds this folder, and so can any project that has the sources.
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "riscv32")
  cmake_path(SET toolchain NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../../cmake/RiscvToolchain.cmake")
  message(FATAL_ERROR "Firmware must be cross-compiled. Configure a new build folder with\n"
    " --toolchain \"${toolchain}\"")
endif()
enable_language(C ASM)

include(../../cmake/Encodings.cmake)
pqvp_generate_encodings("${CMAKE_CURRENT_BINARY_DIR}/generated")

add_library(pqvp_sdk_headers INTERFACE)
target_include_directories(pqvp_sdk_headers INTERFACE
  include "${CMAKE_CURRENT_BINARY_DIR}/generated")
target_compile_options(pqvp_sdk_headers INTERFACE
  -march=rv32im_zicsr_zifencei -g -ffunction-sections -fdata-sections)

# GCC finds picolibc through its specs file, which clang-tidy and editors cannot read.
find_path(PQVP_PICOLIBC_INCLUDE_DIR picolibc.h
  PATHS ${CMAKE_C_IMPLICIT_INCLUDE_DIRECTORIES} NO_DEFAULT_PATH REQUIRED)
target_compile_options(pqvp_sdk_headers INTERFACE "-isystem${PQVP_PICOLIBC_INCLUDE_DIR}")

add_library(pqvp_sdk OBJECT
  cache.S clint.c command_line.c finisher.c mckeycutter.c plic.c runtime.c start.S streams.c
  trap.c trap_entry.S uart.c)
target_link_libraries(pqvp_sdk PUBLIC pqvp_sdk_headers)
target_compile_options(pqvp_sdk PRIVATE -O2)

# pqvp_add_firmware(NAME SOURCES ... [STACK_SIZE BYTES] [RAM_SIZE BYTES] [CSRAM_SIZE BYTES])
#
# Adds the executable target NAME, which makes NAME.elf. Sizes may end in K or M.
function(pqvp_add_firmware name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "STACK_SIZE;RAM_SIZE;CSRAM_SIZE" "SOURCES")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "expected pqvp_add_firmware(${name} SOURCES files ...)")
  endif()
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/link.ld")
  add_executable(${name} ${arg_SOURCES})
  set_target_properties(${name} PROPERTIES SUFFIX .elf LINK_DEPENDS "${script}")
  target_link_libraries(${name} PRIVATE pqvp_sdk)
  foreach(size IN ITEMS STACK_SIZE RAM_SIZE CSRAM_SIZE)
    if(arg_${size})
      string(TOLOWER pqvp_${size} symbol)
      target_link_options(${name} PRIVATE "LINKER:--defsym=${symbol}=${arg_${size}}")
    endif()
  endforeach()
  target_link_options(${name} PRIVATE -nostartfiles --oslib=semihost "-T${script}")
endfunction()
