# The portable code, as one archive for each scheme. The tests also build this folder for the host.
#
# The property PQVP_ARCHIVES of a scheme's target lists all the archives that it consists of.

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

function(_pqvp_finish_scheme scheme)
  target_link_libraries(${scheme} PUBLIC ${ARGN})
  target_compile_definitions(${scheme} PUBLIC
    ${PQVP_PARAMETERS_OF_${scheme}} ${PQVP_OPTIONS_OF_${scheme}})
  set_property(TARGET ${scheme} PROPERTY PQVP_ARCHIVES ${scheme} ${ARGN})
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
  _pqvp_finish_scheme(${scheme} mceliece_common)
endforeach()

# A set with plaintext confirmation has a kem.c of its own, which hides that of the set without.
foreach(scheme IN LISTS PQVP_MCELIECE_PC_SCHEMES)
  string(REPLACE pc "" unconfirmed ${scheme})
  _pqvp_add_archive(${scheme} -O3 mceliece/kem.c)
  _pqvp_finish_scheme(${scheme})
  target_link_libraries(${scheme} INTERFACE $<LINK_ONLY:${unconfirmed}>)
  set_property(TARGET ${scheme} APPEND PROPERTY PQVP_ARCHIVES ${unconfirmed} mceliece_common)
endforeach()

foreach(version IN ITEMS r4 v5)
  string(TOUPPER ${version} upper_version)
  foreach(scheme IN LISTS PQVP_HQC_${upper_version}_SCHEMES)
    _pqvp_add_archive(${scheme} -O2 no_variants.c random.c
      hqc/kem_${version}.c hqc/pke.c hqc/reed_muller.c hqc/reed_solomon.c hqc/ring.c
      hqc/ring_multiply.c hqc/sampling.c hqc/sparse.c)
    _pqvp_finish_scheme(${scheme} hqc_common)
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
  string(REGEX MATCH "-([0-9]+)-(.+)$" unused ${scheme})
  _pqvp_finish_scheme(${scheme} frodo_${CMAKE_MATCH_1} frodo_${CMAKE_MATCH_2} frodo_common)
endforeach()
