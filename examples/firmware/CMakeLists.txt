# cmake -B build --toolchain PREFIX/lib/pqvp/toolchain.cmake && cmake --build build
# PREFIX/bin/pqvp run build/shake.elf --lockstep tyrca -- abc
cmake_minimum_required(VERSION 3.25)
project(shake LANGUAGES C)

find_package(pqvp REQUIRED)

pqvp_add_firmware(shake SOURCES main.c)
target_compile_options(shake PRIVATE -O2)
