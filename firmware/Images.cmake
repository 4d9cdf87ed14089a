# The bundled images. Both the firmware project and the top-level project read this list.
set(PQVP_MCELIECE_PLAIN_SCHEMES
  mceliece348864 mceliece460896 mceliece6688128 mceliece6960119 mceliece8192128)
set(PQVP_MCELIECE_F_SCHEMES
  mceliece348864f mceliece460896f mceliece6688128f mceliece6960119f mceliece8192128f)
set(PQVP_MCELIECE_SCHEMES ${PQVP_MCELIECE_PLAIN_SCHEMES} ${PQVP_MCELIECE_F_SCHEMES})
set(PQVP_HQC_R4_SCHEMES hqc-128 hqc-192 hqc-256)
set(PQVP_HQC_V5_SCHEMES hqc-1 hqc-3 hqc-5)
set(PQVP_FRODO_640_SCHEMES
  efrodokem-640-aes efrodokem-640-shake frodokem-640-aes frodokem-640-shake)
set(PQVP_FRODO_SCHEMES ${PQVP_FRODO_640_SCHEMES}
  efrodokem-976-aes efrodokem-976-shake frodokem-976-aes frodokem-976-shake
  efrodokem-1344-aes efrodokem-1344-shake frodokem-1344-aes frodokem-1344-shake)
set(PQVP_SCHEMES
  ${PQVP_MCELIECE_SCHEMES} ${PQVP_HQC_R4_SCHEMES} ${PQVP_HQC_V5_SCHEMES} ${PQVP_FRODO_SCHEMES})

set(PQVP_IMAGES "")

# pqvp_declare_backend(NAME SCHEMES ... [KERNELS ...])
#
# Declares the image SCHEME-NAME for each scheme. KERNELS are files in crypto/backends/.
function(pqvp_declare_backend backend)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SCHEMES;KERNELS")
  list(TRANSFORM arg_KERNELS PREPEND "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/crypto/backends/")
  foreach(scheme IN LISTS arg_SCHEMES)
    list(APPEND PQVP_IMAGES ${scheme}-${backend})
    set(PQVP_SCHEME_OF_${scheme}-${backend} ${scheme} PARENT_SCOPE)
    set(PQVP_KERNELS_OF_${scheme}-${backend} "${arg_KERNELS}" PARENT_SCOPE)
  endforeach()
  set(PQVP_IMAGES "${PQVP_IMAGES}" PARENT_SCOPE)
endfunction()

pqvp_declare_backend(reference SCHEMES ${PQVP_SCHEMES})
pqvp_declare_backend(tyrca-paper SCHEMES ${PQVP_HQC_R4_SCHEMES}
  KERNELS tyrca/gf256_multiply.c tyrca/keccak.c tyrca/word_product.c)
pqvp_declare_backend(cache-paper SCHEMES ${PQVP_MCELIECE_PLAIN_SCHEMES}
  KERNELS cache_paper/gaussian.c cache_paper/matrix.c cache_paper/slots.c
    cache_paper/syndrome_cache.c cache_paper/syndrome_transposed_cache.c cache_paper/variants.c)
pqvp_declare_backend(vector-paper SCHEMES ${PQVP_MCELIECE_PLAIN_SCHEMES}
  KERNELS vector_paper/extension.c vector_paper/gaussian.c)
pqvp_declare_backend(csram-paper SCHEMES ${PQVP_FRODO_640_SCHEMES} KERNELS csram_paper/product.c)
pqvp_declare_backend(mckeycutter SCHEMES ${PQVP_MCELIECE_PLAIN_SCHEMES}
  KERNELS mckeycutter/control_bits.c mckeycutter/keypair.c mckeycutter/search_in_hardware.c)
pqvp_declare_backend(mckeycutter SCHEMES ${PQVP_MCELIECE_F_SCHEMES}
  KERNELS mckeycutter/control_bits.c mckeycutter/keypair.c mckeycutter/search_in_software.c)
