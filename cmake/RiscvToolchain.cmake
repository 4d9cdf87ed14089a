# Cross-compiles, by default for RV32IM, with the RISC-V GNU toolchain and picolibc.
# -DCMAKE_C_COMPILER=clang makes Clang the compiler. GCC still links, since it knows the libraries.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR riscv32)

set(_pqvp_gcc_names riscv64-unknown-elf-gcc riscv32-unknown-elf-gcc)
find_program(CMAKE_C_COMPILER NAMES ${_pqvp_gcc_names} REQUIRED)
set(CMAKE_ASM_COMPILER "${CMAKE_C_COMPILER}")
set(_pqvp_default_flags -march=rv32im -mabi=ilp32 --specs=picolibc.specs)

if(CMAKE_C_COMPILER MATCHES "clang[^/]*$")
  find_program(PQVP_GCC NAMES ${_pqvp_gcc_names} REQUIRED)
  set(CMAKE_C_COMPILER_TARGET riscv32-unknown-elf)
  set(CMAKE_ASM_COMPILER_TARGET riscv32-unknown-elf)
  list(JOIN _pqvp_default_flags " " _pqvp_link_flags)
  string(CONCAT CMAKE_C_LINK_EXECUTABLE "\"${PQVP_GCC}\" ${_pqvp_link_flags} "
    "<LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>")
  string(REGEX REPLACE "gcc$" ld CMAKE_LINKER "${PQVP_GCC}")
  string(REGEX REPLACE "gcc$" ar CMAKE_AR "${PQVP_GCC}")
  execute_process(COMMAND "${PQVP_GCC}" --specs=picolibc.specs -M -include picolibc.h -xc /dev/null
    OUTPUT_VARIABLE _pqvp_headers COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "([^ ]+)/picolibc\\.h" _pqvp_headers "${_pqvp_headers}")
  set(PQVP_PICOLIBC_INCLUDE_DIR "${CMAKE_MATCH_1}")
  # The linker of binutils 2.40 crashes on Clang's debugging information without the last two.
  set(_pqvp_default_flags -march=rv32im -mabi=ilp32 "-isystem${CMAKE_MATCH_1}"
    -fdebug-default-version=4 -mno-relax)
endif()

# A test program cannot link before there is a linker script.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

# CMake puts a toolchain's flags after CFLAGS, and drops them for -DCMAKE_C_FLAGS. So this adds just
# those that the user has not chosen, whichever way the user's flags come.
function(_pqvp_add_default_flags language)
  set(variable CMAKE_${language}_FLAGS)
  set(given "$ENV{${language}FLAGS}")
  if(DEFINED CACHE{${variable}})
    set(given "$CACHE{${variable}}")
  endif()
  set(defaults "")
  foreach(flag IN LISTS _pqvp_default_flags)
    string(REGEX MATCH "^-m[a-z]+=|picolibc.specs|^-[ifm].*" key "${flag}")
    if(NOT given MATCHES "${key}")
      string(APPEND defaults "${flag} ")
    endif()
  endforeach()
  set(${variable}_INIT "${defaults}" PARENT_SCOPE)
  if(DEFINED CACHE{${variable}})
    set(${variable} "${defaults}${given}" CACHE STRING "Flags for every build type" FORCE)
  endif()
endfunction()
_pqvp_add_default_flags(C)
_pqvp_add_default_flags(ASM)
