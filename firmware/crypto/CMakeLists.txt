# The portable code, as one archive for each scheme. The tests also build this folder for the host.
#
# A scheme's target has two properties: PQVP_ARCHIVES lists all the archives that it consists of,
# and PQVP_PARAMETERS is the target whose definitions its back ends are compiled with.

cmake_path(SET repository NORMALIZE "${CMAKE_CURRENT_SOURCE_DIR}/../..")
add_library(pqvp_crypto_headers INTERFACE)
target_include_directories(pqvp_crypto_headers INTERFACE
  "${repository}" "${repository}/firmware/sdk/include")

# Optimisation levels are those of the papers whose baselines these are.
function(_pqvp_add_archive name optimisation)
  add_library(${name} STATIC ${ARGN})
  target_link_libraries(${name} PUBLIC pqvp_crypto_headers)
  if(NOT PQVP_SANITIZE)
    target_compile_options(${name} PUBLIC $<$<COMPILE_LANGUAGE:C>:${optimisation}>)
  endif()
endfunction()

function(_pqvp_finish_scheme scheme parameters)
  target_link_libraries(${scheme} PUBLIC ${ARGN})
  target_compile_definitions(${scheme} PUBLIC KEM_NAME="${scheme}")
  set_target_properties(${scheme} PROPERTIES
    PQVP_PARAMETERS ${parameters} PQVP_ARCHIVES "${scheme};${ARGN}")
endfunction()

# What does not depend on the parameter set is compiled once for each family.
_pqvp_add_archive(mceliece_common -O3
  mceliece/sort31.c mceliece/sort63.c symmetric/aes256.c symmetric/aes.c symmetric/ctr_drbg.c
  symmetric/keccak.c symmetric/sha3.c)
_pqvp_add_archive(hqc_common -O2
  hqc/gf256.c hqc/gf256_multiply.c hqc/word_product.c symmetric/keccak.c symmetric/sha3.c)

foreach(scheme IN LISTS PQVP_MCELIECE_SCHEMES)
  _pqvp_add_archive(${scheme} -O3 random.c
    mceliece/control_bits.c mceliece/decode.c mceliece/error_vector.c mceliece/evaluate.c
    mceliece/field.c mceliece/gaussian.c nist_generator.c mceliece/goppa_polynomial.c
    mceliece/extension.c mceliece/kem.c mceliece/keypair.c mceliece/matrix.c mceliece/public_key.c
    mceliece/semi_systematic.c mceliece/support.c mceliece/syndrome.c
    mceliece/syndrome_no_identity.c mceliece/syndrome_transposed.c mceliece/transposed_key.c
    mceliece/variants.c)
  _pqvp_finish_scheme(${scheme} ${scheme} mceliece_common)
  string(REGEX MATCH "([0-9]+)(f?)$" unused ${scheme})
  target_compile_definitions(${scheme} PUBLIC
    MCELIECE_SET=${CMAKE_MATCH_1} MCELIECE_SEMI_SYSTEMATIC=$<BOOL:${CMAKE_MATCH_2}>)
endforeach()

set(hqc_levels 1 3 5)
foreach(level IN LISTS hqc_levels)
  add_library(hqc_level${level} INTERFACE)
  target_link_libraries(hqc_level${level} INTERFACE pqvp_crypto_headers)
  target_compile_definitions(hqc_level${level} INTERFACE HQC_LEVEL=${level})
endforeach()
foreach(version IN ITEMS r4 v5)
  string(TOUPPER ${version} upper_version)
  foreach(scheme level IN ZIP_LISTS PQVP_HQC_${upper_version}_SCHEMES hqc_levels)
    _pqvp_add_archive(${scheme} -O2 no_variants.c random.c
      hqc/kem_${version}.c hqc/pke.c hqc/reed_muller.c hqc/reed_solomon.c hqc/ring.c
      hqc/ring_multiply.c hqc/sampling.c hqc/sparse.c)
    target_link_libraries(${scheme} PUBLIC hqc_level${level})
    _pqvp_finish_scheme(${scheme} hqc_level${level} hqc_common)
  endforeach()
endforeach()

# FrodoKEM's twelve sets differ in three independent ways, and only kem.c sees more than one.
_pqvp_add_archive(frodo_common -O1 nist_generator.c no_variants.c random.c
  symmetric/aes.c symmetric/aes128.c symmetric/aes256.c symmetric/ctr_drbg.c symmetric/keccak.c
  symmetric/sha3.c)
foreach(generator IN ITEMS aes shake)
  _pqvp_add_archive(frodo_${generator} -O1 frodo/generate_${generator}.c)
endforeach()
foreach(n IN ITEMS 640 976 1344)
  _pqvp_add_archive(frodo_${n} -O1 frodo/encoding.c frodo/noise.c frodo/pke.c frodo/product.c)
  target_compile_definitions(frodo_${n} PUBLIC FRODO_N=${n})
endforeach()
foreach(scheme IN LISTS PQVP_FRODO_SCHEMES)
  _pqvp_add_archive(${scheme} -O1 frodo/kem.c)
  string(REGEX MATCH "^(e?)frodokem-([0-9]+)-(.+)$" unused ${scheme})
  target_compile_definitions(${scheme} PUBLIC FRODO_EPHEMERAL=$<BOOL:${CMAKE_MATCH_1}>)
  _pqvp_finish_scheme(${scheme} frodo_${CMAKE_MATCH_2}
    frodo_${CMAKE_MATCH_2} frodo_${CMAKE_MATCH_3} frodo_common)
endforeach()
