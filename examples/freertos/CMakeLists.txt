# cmake -P fetch.cmake
# cmake -B build --toolchain PREFIX/lib/pqvp/toolchain.cmake && cmake --build build
# PREFIX/bin/pqvp run build/tasks-pqc.elf --lockstep tyrca,vector
# PREFIX/bin/pqvp run build/tasks-mcu.elf --platform mcu --lockstep tyrca
cmake_minimum_required(VERSION 3.25)
project(tasks LANGUAGES C ASM)

find_package(pqvp REQUIRED)

set(FREERTOS_DIR "${PROJECT_SOURCE_DIR}/FreeRTOS-Kernel" CACHE PATH "The sources of FreeRTOS 11.2")
if(NOT EXISTS "${FREERTOS_DIR}/tasks.c")
  message(FATAL_ERROR "There is no FreeRTOS in ${FREERTOS_DIR}. Run `cmake -P fetch.cmake`, or set "
    "FREERTOS_DIR to your own copy.")
endif()

set(port "${FREERTOS_DIR}/portable/GCC/RISC-V")
add_library(freertos INTERFACE)
target_sources(freertos INTERFACE
  "${FREERTOS_DIR}/list.c" "${FREERTOS_DIR}/tasks.c" "${port}/port.c" "${port}/portASM.S")
target_include_directories(freertos INTERFACE . "${FREERTOS_DIR}/include" "${port}"
  "${port}/chip_specific_extensions/RISCV_MTIME_CLINT_no_extensions")
# The port casts a 64-bit address to a pointer.
set_source_files_properties("${port}/port.c" PROPERTIES COMPILE_OPTIONS -Wno-int-to-pointer-cast)

add_compile_options(-O2 -g)

pqvp_add_firmware(tasks-pqc PLATFORM pqc SOURCES main.c blocks.c)
target_link_libraries(tasks-pqc PRIVATE freertos pqvp::hqc-128-best)
target_compile_definitions(tasks-pqc PRIVATE HAS_VECTOR_UNIT)

pqvp_add_firmware(tasks-mcu PLATFORM mcu SOURCES main.c blocks.c STACK_SIZE 64K)
target_link_libraries(tasks-mcu PRIVATE freertos pqvp::hqc-128-tyrca)
