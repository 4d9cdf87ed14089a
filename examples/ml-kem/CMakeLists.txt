# cmake -P fetch.cmake
# cmake -B build --toolchain PREFIX/lib/pqvp/toolchain.cmake && cmake --build build
# PREFIX/bin/pqvp run build/ml-kem-software.elf --platform mcu --profile callgrind.out
# PREFIX/bin/pqvp run build/ml-kem-tyrca.elf --platform mcu --lockstep tyrca --check-leaks
cmake_minimum_required(VERSION 3.25)
project(ml-kem LANGUAGES C)

find_package(pqvp REQUIRED)

set(AWS_LC_DIR "${PROJECT_SOURCE_DIR}/aws-lc" CACHE PATH "The sources of AWS-LC 5.16")
set(module "${AWS_LC_DIR}/crypto/fipsmodule")
if(NOT EXISTS "${module}/ml_kem/mlkem/mlkem_native.h")
  message(FATAL_ERROR "There is no mlkem-native in ${AWS_LC_DIR}. Run `cmake -P fetch.cmake`, or "
    "set AWS_LC_DIR to your own copy of AWS-LC.")
endif()

add_compile_options(-O2)

# Each program compiles the outside code itself, for its own platform and with its own SHA-3.
add_library(mlkem_native INTERFACE)
target_sources(mlkem_native INTERFACE "${module}/ml_kem/mlkem/mlkem_native_bcm.c")
target_include_directories(mlkem_native INTERFACE . "${module}/ml_kem/mlkem")

# mem.c has the function that wipes a state. The other settings stand in for AWS-LC's own build.
add_library(aws_lc_sha3 INTERFACE)
target_sources(aws_lc_sha3 INTERFACE
  "${module}/sha/keccak1600.c" "${module}/sha/sha3.c" "${AWS_LC_DIR}/crypto/mem.c")
target_include_directories(aws_lc_sha3 INTERFACE "${AWS_LC_DIR}/include")
target_compile_definitions(aws_lc_sha3 INTERFACE
  NDEBUG OPENSSL_NO_THREADS_CORRUPT_MEMORY_AND_LEAK_SECRETS_IF_THREADED)
set_source_files_properties("${module}/sha/sha3.c" PROPERTIES
  COMPILE_OPTIONS "-include;${module}/service_indicator/internal.h")

pqvp_add_firmware(ml-kem-software PLATFORM mcu SOURCES main.c STACK_SIZE 32K)
target_link_libraries(ml-kem-software PRIVATE mlkem_native aws_lc_sha3)
target_compile_definitions(ml-kem-software PRIVATE
  MLK_CONFIG_FIPS202_CUSTOM_HEADER="../fips202_glue.h")

pqvp_add_firmware(ml-kem-tyrca PLATFORM mcu SOURCES main.c sponge.c STACK_SIZE 32K)
target_link_libraries(ml-kem-tyrca PRIVATE mlkem_native)
target_compile_definitions(ml-kem-tyrca PRIVATE MLK_CONFIG_FIPS202_CUSTOM_HEADER="fips202_tyrca.h")
