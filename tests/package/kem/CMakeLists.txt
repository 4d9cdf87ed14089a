# One program with all the LIBRARIES, as a user would link it.
cmake_minimum_required(VERSION 3.25)
project(kems LANGUAGES C)
find_package(pqvp REQUIRED)

set(includes "")
set(schemes "")
foreach(library IN LISTS LIBRARIES)
  string(REGEX MATCH "^(mceliece[^-]+|hqc-[0-9]+|e?frodokem-[0-9]+-[a-z]+)" scheme ${library})
  string(MAKE_C_IDENTIFIER pqvp_${scheme} prefix)
  string(TOUPPER ${prefix} upper_prefix)
  string(APPEND includes "#include <pqvp/kem/${scheme}.h>\n")
  string(APPEND schemes " EACH(${prefix}, ${upper_prefix})")
endforeach()
file(CONFIGURE OUTPUT schemes.h CONTENT "${includes}#define FOR_SCHEMES(EACH)${schemes}\n")

# The generators of the known answers. Their names must not clash with any library's.
cmake_path(GET pqvp_DIR PARENT_PATH home)
set(generators symmetric/aes.c symmetric/aes256.c symmetric/ctr_drbg.c symmetric/keccak.c
  symmetric/sha3.c)
list(TRANSFORM generators PREPEND "${home}/firmware/crypto/")

pqvp_add_firmware(kems PLATFORM ${PLATFORM} SOURCES main.c ${generators})
target_include_directories(kems PRIVATE "${PROJECT_BINARY_DIR}")
target_compile_options(kems PRIVATE ${OPTIONS})
list(TRANSFORM LIBRARIES PREPEND pqvp::)
target_link_libraries(kems PRIVATE ${LIBRARIES})
