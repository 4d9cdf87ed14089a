# The recipe of docs/guide/firmware.md.
cmake_minimum_required(VERSION 3.25)
include(FetchContent)
FetchContent_Declare(pqvp GIT_REPOSITORY "${URL}" GIT_TAG HEAD SOURCE_SUBDIR cmake)
FetchContent_MakeAvailable(pqvp)
set(CMAKE_TOOLCHAIN_FILE "${pqvp_SOURCE_DIR}/cmake/RiscvToolchain.cmake")
project(shake LANGUAGES C ASM)
add_subdirectory("${pqvp_SOURCE_DIR}/firmware/sdk" sdk)
pqvp_add_firmware(shake SOURCES main.c)
