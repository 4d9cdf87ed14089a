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
# In version 2.2 of the ISA, CSRs and fence.i are part of the base, so any -march allows them.
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
  target_compile_options(pqvp_sdk_headers INTERFACE -misa-spec=2.2)
endif()
target_compile_options(pqvp_sdk_headers INTERFACE -g -ffunction-sections -fdata-sections)

# GCC finds picolibc through its specs file, which clang-tidy and editors cannot read.
find_path(PQVP_PICOLIBC_INCLUDE_DIR picolibc.h
  PATHS ${CMAKE_C_IMPLICIT_INCLUDE_DIRECTORIES} NO_DEFAULT_PATH REQUIRED)
target_compile_options(pqvp_sdk_headers INTERFACE "-isystem${PQVP_PICOLIBC_INCLUDE_DIR}")

add_library(pqvp_sdk OBJECT
  cache.S clint.c command_line.c finisher.c mckeycutter.c plic.c runtime.c start.S streams.c
  trap.c trap_entry.S trng.c uart.c)
target_link_libraries(pqvp_sdk PUBLIC pqvp_sdk_headers)
target_compile_options(pqvp_sdk PRIVATE -O2)

include(Kem.cmake)
include(Platform.cmake)

# GCC 12 falls back on its 64-bit libraries unless it links with the very name of a multilib. This
# picks the richest one that a core with the target's -march can run.
function(_pqvp_choose_libraries target)
  get_target_property(options ${target} COMPILE_OPTIONS)
  if(NOT "${CMAKE_C_FLAGS};${options}" MATCHES ".*-march=rv32([ig][a-y]*)")
    return()
  endif()
  string(REPLACE g ima letters "${CMAKE_MATCH_1}")
  foreach(multilib IN ITEMS "i;m;a;c" "i;m" "i;a;c" "i;a" "i")
    list(JOIN multilib ".*" pattern)
    if(letters MATCHES "^${pattern}")
      list(JOIN multilib "" name)
      target_link_options(${target} BEFORE PRIVATE -march=rv32${name})
      return()
    endif()
  endforeach()
endfunction()

# pqvp_add_firmware(NAME SOURCES ... [PLATFORM NAME|FILE]
#                   [STACK_SIZE BYTES] [RAM_SIZE BYTES] [CSRAM_SIZE BYTES])
#
# Adds the executable target NAME, which makes NAME.elf. Sizes may end in K or M.
function(pqvp_add_firmware name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "PLATFORM;STACK_SIZE;RAM_SIZE;CSRAM_SIZE" "SOURCES")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "expected pqvp_add_firmware(${name} SOURCES files ...)")
  endif()
  add_executable(${name} ${arg_SOURCES})
  set(sdk pqvp_sdk)
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/link.ld")
  if("PLATFORM" IN_LIST arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "${name}: PLATFORM needs the name of a bundled platform, or a file")
  elseif(DEFINED arg_PLATFORM)
    if(DEFINED arg_CSRAM_SIZE)
      message(FATAL_ERROR "${name}: leave out CSRAM_SIZE, since the PLATFORM states that size")
    endif()
    _pqvp_sdk_for("${arg_PLATFORM}" sdk)
    get_target_property(script ${sdk} PQVP_LINKER_SCRIPT)
    get_target_property(options ${sdk} PQVP_OPTIONS)
    target_compile_options(${name} PRIVATE ${options})
    get_target_property(ram_bytes ${sdk} PQVP_RAM_BYTES)
    get_property(small_ram_bytes GLOBAL PROPERTY PQVP_SMALL_RAM_BYTES)
    if(ram_bytes LESS_EQUAL small_ram_bytes)
      set_target_properties(${name} PROPERTIES PQVP_KEM_SMALL ON)
    endif()
  endif()
  set_target_properties(${name} PROPERTIES SUFFIX .elf LINK_DEPENDS "${script}")
  target_link_libraries(${name} PRIVATE ${sdk})
  # Deferred, so that options added later count.
  cmake_language(EVAL CODE "cmake_language(DEFER CALL _pqvp_choose_libraries [[${name}]])")
  foreach(size IN ITEMS STACK_SIZE RAM_SIZE CSRAM_SIZE)
    if(arg_${size})
      string(TOLOWER pqvp_${size} symbol)
      target_link_options(${name} PRIVATE "LINKER:--defsym=${symbol}=${arg_${size}}")
    endif()
  endforeach()
  target_link_options(${name} PRIVATE -nostartfiles --oslib=semihost "-T${script}")
endfunction()
