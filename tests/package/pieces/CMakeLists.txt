# A user of Classic McEliece's functions for a public key in pieces.
cmake_minimum_required(VERSION 3.25)
project(pieces LANGUAGES C)
find_package(pqvp REQUIRED)

# The generator of the known answers.
cmake_path(GET pqvp_DIR PARENT_PATH home)
set(generator symmetric/aes.c symmetric/aes256.c symmetric/ctr_drbg.c)
list(TRANSFORM generator PREPEND "${home}/firmware/crypto/")

pqvp_add_firmware(pieces PLATFORM ${PLATFORM} SOURCES main.c ${generator})
target_link_libraries(pieces PRIVATE pqvp::${SCHEME}-${BACKEND})
string(TOUPPER ${SCHEME} upper_scheme)
set_property(SOURCE main.c PROPERTY COMPILE_DEFINITIONS "HEADER=<pqvp/kem/${SCHEME}.h>"
  PREFIX=pqvp_${SCHEME}_ SIZES=PQVP_${upper_scheme}_CRYPTO_)
