# The parameter sets.

set(PQVP_MCELIECE_PLAIN_SCHEMES
  mceliece348864 mceliece460896 mceliece6688128 mceliece6960119 mceliece8192128)
set(PQVP_MCELIECE_SCHEMES ${PQVP_MCELIECE_PLAIN_SCHEMES}
  mceliece348864f mceliece460896f mceliece6688128f mceliece6960119f mceliece8192128f)
# The sets with plaintext confirmation have only some of the back ends.
set(PQVP_MCELIECE_PC_SCHEMES
  mceliece460896pc mceliece6688128pc mceliece6960119pc mceliece8192128pc
  mceliece460896pcf mceliece6688128pcf mceliece6960119pcf mceliece8192128pcf)
set(PQVP_MCELIECE_ALL_SCHEMES ${PQVP_MCELIECE_SCHEMES} ${PQVP_MCELIECE_PC_SCHEMES})
set(PQVP_SYSTEMATIC_SCHEMES ${PQVP_MCELIECE_ALL_SCHEMES})
set(PQVP_SEMI_SYSTEMATIC_SCHEMES ${PQVP_MCELIECE_ALL_SCHEMES})
list(FILTER PQVP_SYSTEMATIC_SCHEMES EXCLUDE REGEX f$)
list(FILTER PQVP_SEMI_SYSTEMATIC_SCHEMES INCLUDE REGEX f$)
set(PQVP_HQC_R4_SCHEMES hqc-128 hqc-192 hqc-256)
set(PQVP_HQC_V5_SCHEMES hqc-1 hqc-3 hqc-5)
set(PQVP_HQC_SCHEMES ${PQVP_HQC_R4_SCHEMES} ${PQVP_HQC_V5_SCHEMES})
set(PQVP_FRODO_640_SCHEMES
  efrodokem-640-aes efrodokem-640-shake frodokem-640-aes frodokem-640-shake)
set(PQVP_FRODO_SCHEMES ${PQVP_FRODO_640_SCHEMES}
  efrodokem-976-aes efrodokem-976-shake frodokem-976-aes frodokem-976-shake
  efrodokem-1344-aes efrodokem-1344-shake frodokem-1344-aes frodokem-1344-shake)
set(PQVP_FRODO_AES_SCHEMES ${PQVP_FRODO_SCHEMES})
set(PQVP_FRODO_SHAKE_SCHEMES ${PQVP_FRODO_SCHEMES})
list(FILTER PQVP_FRODO_AES_SCHEMES INCLUDE REGEX aes)
list(FILTER PQVP_FRODO_SHAKE_SCHEMES INCLUDE REGEX shake)
set(PQVP_SCHEMES ${PQVP_MCELIECE_ALL_SCHEMES} ${PQVP_HQC_SCHEMES} ${PQVP_FRODO_SCHEMES})

# Bytes of the public key, the secret key, the ciphertext and the shared secret.
set(sizes_348864     261120  6492    96 32)
set(sizes_460896     524160 13608   156 32)
set(sizes_6688128   1044992 13932   208 32)
set(sizes_6960119   1047319 13948   194 32)
set(sizes_8192128   1357824 14120   208 32)
set(sizes_460896pc   524160 13608 188 32)
set(sizes_6688128pc 1044992 13932 240 32)
set(sizes_6960119pc 1047319 13948 226 32)
set(sizes_8192128pc 1357824 14120 240 32)
set(sizes_hqc-128      2249  2305  4433 64)
set(sizes_hqc-192      4522  4586  8978 64)
set(sizes_hqc-256      7245  7317 14421 64)
set(sizes_hqc-1        2241  2321  4433 32)
set(sizes_hqc-3        4514  4602  8978 32)
set(sizes_hqc-5        7237  7333 14421 32)
set(sizes_efrodokem-640   9616 19888  9720 16)
set(sizes_efrodokem-976  15632 31296 15744 24)
set(sizes_efrodokem-1344 21520 43088 21632 32)
set(sizes_frodokem-640    9616 19888  9752 16)
set(sizes_frodokem-976   15632 31296 15792 24)
set(sizes_frodokem-1344  21520 43088 21696 32)

# Bytes of the states of a key pair and of an encapsulation whose public key is in pieces.
set(states_348864   96608  540)
set(states_460896  242640  740)
set(states_6688128 396000 1052)
set(states_6960119 356864 1752)
set(states_8192128 396192 1240)

# Each scheme gets these variables:
#
#   PQVP_SIZES_OF_<scheme>       The four sizes above
#   PQVP_STATES_OF_<scheme>      The two sizes of states, if it has them
#   PQVP_PARAMETERS_OF_<scheme>  The definitions that its parameters.h needs
#   PQVP_OPTIONS_OF_<scheme>     Further definitions, which only files named kem*.c may read
#   PQVP_DEEPEST_LIKE_<scheme>   The scheme whose row of stack-depths.txt also serves this one
foreach(scheme IN LISTS PQVP_MCELIECE_ALL_SCHEMES)
  string(REPLACE pc "" PQVP_DEEPEST_LIKE_${scheme} ${scheme})
  string(REGEX MATCH "([0-9]+)(p?)(c?)(f?)$" unused ${scheme})
  set(PQVP_SIZES_OF_${scheme} ${sizes_${CMAKE_MATCH_1}${CMAKE_MATCH_2}${CMAKE_MATCH_3}})
  set(PQVP_STATES_OF_${scheme} ${states_${CMAKE_MATCH_1}})
  string(LENGTH "${CMAKE_MATCH_3}" confirmed)
  set(PQVP_OPTIONS_OF_${scheme} MCELIECE_CONFIRMED=${confirmed})
  string(LENGTH "${CMAKE_MATCH_4}" semi_systematic)
  set(PQVP_PARAMETERS_OF_${scheme}
    MCELIECE_SET=${CMAKE_MATCH_1} MCELIECE_SEMI_SYSTEMATIC=${semi_systematic})
endforeach()

set(hqc_levels 1 3 5 1 3 5)
foreach(scheme level IN ZIP_LISTS PQVP_HQC_SCHEMES hqc_levels)
  set(PQVP_SIZES_OF_${scheme} ${sizes_${scheme}})
  set(PQVP_PARAMETERS_OF_${scheme} HQC_LEVEL=${level})
  set(PQVP_DEEPEST_LIKE_${scheme} ${scheme})
endforeach()

foreach(scheme IN LISTS PQVP_FRODO_SCHEMES)
  string(REGEX MATCH "^(e?)frodokem-([0-9]+)" size ${scheme})
  set(PQVP_SIZES_OF_${scheme} ${sizes_${size}})
  set(PQVP_PARAMETERS_OF_${scheme} FRODO_N=${CMAKE_MATCH_2})
  string(LENGTH "${CMAKE_MATCH_1}" ephemeral)
  set(PQVP_OPTIONS_OF_${scheme} FRODO_EPHEMERAL=${ephemeral})
  string(REGEX REPLACE "^e" "" PQVP_DEEPEST_LIKE_${scheme} ${scheme})
endforeach()

foreach(scheme IN LISTS PQVP_SCHEMES)
  list(APPEND PQVP_OPTIONS_OF_${scheme} KEM_NAME="${scheme}")
endforeach()
