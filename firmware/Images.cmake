# The bundled images. Both the firmware project and the top-level project read this list.
set(PQVP_MCELIECE_PLAIN_SCHEMES
  mceliece348864 mceliece460896 mceliece6688128 mceliece6960119 mceliece8192128)
set(PQVP_MCELIECE_F_SCHEMES
  mceliece348864f mceliece460896f mceliece6688128f mceliece6960119f mceliece8192128f)
set(PQVP_MCELIECE_SCHEMES ${PQVP_MCELIECE_PLAIN_SCHEMES} ${PQVP_MCELIECE_F_SCHEMES})
set(PQVP_HQC_R4_SCHEMES hqc-128 hqc-192 hqc-256)
set(PQVP_HQC_V5_SCHEMES hqc-1 hqc-3 hqc-5)
set(PQVP_HQC_SCHEMES ${PQVP_HQC_R4_SCHEMES} ${PQVP_HQC_V5_SCHEMES})
set(PQVP_FRODO_640_SCHEMES
  efrodokem-640-aes efrodokem-640-shake frodokem-640-aes frodokem-640-shake)
set(PQVP_FRODO_SCHEMES ${PQVP_FRODO_640_SCHEMES}
  efrodokem-976-aes efrodokem-976-shake frodokem-976-aes frodokem-976-shake
  efrodokem-1344-aes efrodokem-1344-shake frodokem-1344-aes frodokem-1344-shake)
set(PQVP_SCHEMES ${PQVP_MCELIECE_SCHEMES} ${PQVP_HQC_SCHEMES} ${PQVP_FRODO_SCHEMES})

include("${CMAKE_CURRENT_LIST_DIR}/DeclareBackend.cmake")

pqvp_declare_backend(reference SCHEMES ${PQVP_SCHEMES})
pqvp_declare_backend(cache-paper SCHEMES ${PQVP_MCELIECE_PLAIN_SCHEMES} KERNELS cache_paper)
pqvp_declare_backend(vector-paper SCHEMES ${PQVP_MCELIECE_PLAIN_SCHEMES} KERNELS vector_paper)
pqvp_declare_backend(csram-paper SCHEMES ${PQVP_FRODO_640_SCHEMES} KERNELS csram_paper)
pqvp_declare_backend(tyrca-paper SCHEMES ${PQVP_HQC_R4_SCHEMES} KERNELS tyrca_paper)

set(software software/common software/mceliece)
pqvp_declare_backend(software SCHEMES ${PQVP_MCELIECE_SCHEMES} KERNELS ${software})
pqvp_declare_backend(tyrca SCHEMES ${PQVP_MCELIECE_SCHEMES}
  KERNELS ${software} tyrca/common tyrca/mceliece)
foreach(block IN ITEMS cache mckeycutter vector)
  pqvp_declare_backend(${block} SCHEMES ${PQVP_MCELIECE_SCHEMES}
    KERNELS ${software} ${block}/mceliece)
endforeach()
pqvp_declare_backend(best SCHEMES ${PQVP_MCELIECE_SCHEMES}
  KERNELS ${software} vector/mceliece cache/mceliece mckeycutter/mceliece tyrca/common tyrca/mceliece)

set(software software/common software/hqc)
pqvp_declare_backend(software SCHEMES ${PQVP_HQC_SCHEMES} KERNELS ${software})
pqvp_declare_backend(tyrca SCHEMES ${PQVP_HQC_SCHEMES}
  KERNELS ${software} tyrca/common tyrca/hqc karatsuba/hqc)
pqvp_declare_backend(zbc SCHEMES ${PQVP_HQC_SCHEMES} KERNELS ${software} zbc/hqc karatsuba/hqc)
pqvp_declare_backend(vector SCHEMES ${PQVP_HQC_SCHEMES} KERNELS ${software} vector/hqc)
pqvp_declare_backend(best SCHEMES ${PQVP_HQC_SCHEMES} KERNELS ${software} tyrca/common vector/hqc)

set(software software/common software/frodo ../frodo/kem.c)
pqvp_declare_backend(software SCHEMES ${PQVP_FRODO_SCHEMES} KERNELS ${software})
pqvp_declare_backend(tyrca SCHEMES ${PQVP_FRODO_SCHEMES}
  KERNELS ${software} tyrca/common tyrca/frodo)
pqvp_declare_backend(vector SCHEMES ${PQVP_FRODO_SCHEMES} KERNELS ${software} vector/frodo)
pqvp_declare_backend(csram SCHEMES ${PQVP_FRODO_SCHEMES} KERNELS ${software} csram/frodo)
pqvp_declare_backend(best SCHEMES ${PQVP_FRODO_SCHEMES}
  KERNELS ${software} tyrca/common vector/frodo best/frodo)
