# Cross-compiles for RV32IM with the RISC-V GNU toolchain and picolibc.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR riscv32)

find_program(CMAKE_C_COMPILER NAMES riscv64-unknown-elf-gcc riscv32-unknown-elf-gcc REQUIRED)
set(CMAKE_ASM_COMPILER "${CMAKE_C_COMPILER}")

# A test program cannot link before there is a linker script.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

# These reach the linker too, where GCC 12 falls back on its 64-bit libraries unless -march is
# exactly the name of a multilib. The SDK adds Zicsr and Zifencei for compiling only.
set(CMAKE_C_FLAGS_INIT "-march=rv32im -mabi=ilp32 --specs=picolibc.specs")
set(CMAKE_ASM_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")
