# Cross-compiles, by default for RV32IM, with the RISC-V GNU toolchain and picolibc.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR riscv32)

find_program(CMAKE_C_COMPILER NAMES riscv64-unknown-elf-gcc riscv32-unknown-elf-gcc REQUIRED)
set(CMAKE_ASM_COMPILER "${CMAKE_C_COMPILER}")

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
  foreach(flag IN ITEMS -march=rv32im -mabi=ilp32 --specs=picolibc.specs)
    string(REGEX MATCH "^-m[a-z]+=|picolibc.specs" key "${flag}")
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
