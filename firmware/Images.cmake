# The back ends, each of which is an image and a library. The firmware project, the SDK and the
# top-level project all read this list.
include("${CMAKE_CURRENT_LIST_DIR}/Schemes.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/DeclareBackend.cmake")

# Below, each file is followed by the hooks that it supplies. The order of the files chooses no
# code, but it sets addresses, and so can change cycle counts.

# ---- The symmetric primitives ----

set(sponge_hooks shake128_start shake256_start sha3_256_start sha3_512_start
  sponge_absorb sponge_absorb_byte sponge_finish sponge_squeeze)
set(portable_keccak
  symmetric/keccak.c                   keccak_permute
  symmetric/sha3.c                     ${sponge_hooks})
set(software_keccak
  software/common/keccak.S             keccak_permute
  software/common/keccak_blocks.c      keccak_absorb_blocks keccak_squeeze_blocks
  software/common/sha3.c               ${sponge_hooks})
set(tyrca_keccak
  tyrca/common/keccak.c                keccak_permute
  tyrca/common/keccak_blocks.c         keccak_absorb_blocks keccak_squeeze_blocks)
set(bitmanip_keccak
  bitmanip/common/keccak.S
  bitmanip/common/keccak_blocks.c      keccak_permute keccak_absorb_blocks keccak_squeeze_blocks)

# ---- Classic McEliece ----

pqvp_declare_backend(reference SCHEMES ${PQVP_MCELIECE_ALL_SCHEMES} SOURCES ${portable_keccak}
  mceliece/control_bits.c              mceliece_control_bits
  mceliece/decode.c                    mceliece_decode
  mceliece/error_vector.c              mceliece_random_error
  mceliece/evaluate.c                  gf_evaluate
  mceliece/extension.c                 mceliece_extension_multiply
  mceliece/gaussian.c                  mceliece_eliminate
  mceliece/goppa_polynomial.c          mceliece_goppa_polynomial
  mceliece/keypair.c                   scheme_keypair
  mceliece/matrix.c                    mceliece_matrix_clear mceliece_matrix_row
  mceliece/public_key.c                mceliece_public_key
  mceliece/sort31.c                    sort31
  mceliece/sort63.c                    sort63
  mceliece/variants.c                  mceliece_variants
  mceliece/field.c mceliece/kem.c mceliece/semi_systematic.c mceliece/support.c
  mceliece/syndrome.c)

pqvp_declare_backend(cache-paper SCHEMES ${PQVP_MCELIECE_PLAIN_SCHEMES} BASE reference PAPER SOURCES
  cache_paper/gaussian.c               mceliece_eliminate
  cache_paper/matrix.c                 mceliece_matrix_clear mceliece_matrix_row
  cache_paper/slots.c cache_paper/syndrome_cache.c cache_paper/syndrome_transposed_cache.c
  cache_paper/variants.c               mceliece_variants)

pqvp_declare_backend(vector-paper SCHEMES ${PQVP_MCELIECE_PLAIN_SCHEMES} BASE reference PAPER
  BLOCKS vlen128 SOURCES
  vector_paper/extension.c             mceliece_extension_multiply
  vector_paper/gaussian.c              mceliece_eliminate)

set(sliced_hooks sliced_multiply_run sliced_butterflies sliced_transposed_butterflies)
pqvp_declare_backend(software SCHEMES ${PQVP_MCELIECE_ALL_SCHEMES} BASE reference SOURCES
  ${software_keccak} software/mceliece/benes.c software/mceliece/bitsliced.c
  # The first of these two keeps calling the second. As neighbours, they fit a small cache together.
  software/mceliece/locator.c          mceliece_locator
  software/mceliece/bitsliced_runs.c   ${sliced_hooks}
  software/mceliece/block_product.c    add_block_product
  software/mceliece/control_bits.c     mceliece_control_bits
  software/mceliece/decode.c           mceliece_decode
  software/mceliece/error_positions.c  error_positions_repeat error_positions_set
  software/mceliece/error_vector.c     mceliece_random_error
  software/mceliece/fft.c software/mceliece/fft_constants.c
  software/mceliece/goppa_polynomial.c mceliece_goppa_polynomial
  software/mceliece/key_reader.c software/mceliece/parity_columns.c
  software/mceliece/public_key.c       mceliece_public_key
  software/mceliece/reciprocal.c
  software/mceliece/sort.c             sort63
  software/mceliece/sort_runs.c        sort_runs
  software/mceliece/square_inverse.c
  software/mceliece/syndrome_blocked.c mceliece_blocked_variant
  software/mceliece/systemize.c        mceliece_systemize
  software/mceliece/variants.c         mceliece_variants
  WITHOUT mceliece/evaluate.c mceliece/extension.c mceliece/gaussian.c mceliece/matrix.c
  mceliece/semi_systematic.c mceliece/sort31.c mceliece/syndrome.c)
pqvp_declare_backend(software-small SCHEMES ${PQVP_MCELIECE_ALL_SCHEMES} BASE software SOURCES
  software/mceliece/small_keypair.c    scheme_keypair
  WITHOUT backends/software/mceliece/public_key.c backends/software/mceliece/systemize.c)

# Several blocks can supply sort_runs and mceliece_locator. The lists of `cache` and `vector` are
# split around those two, because `best` takes them from `mckeycutter` and `tyrca`.
set(tyrca ${tyrca_keccak}
  tyrca/mceliece/locator.c             mceliece_locator)
set(cache_first
  cache/mceliece/control_bits.c        mceliece_control_bits
  cache/mceliece/decode.c              mceliece_decode
  cache/mceliece/elimination.c cache/mceliece/field_arrays.c
  cache/mceliece/goppa_polynomial.c    mceliece_goppa_polynomial)
set(cache_rest
  cache/mceliece/pairs.c cache/mceliece/pairs_flip.c
  cache/mceliece/public_key.c          mceliece_public_key
  cache/mceliece/syndrome_planes.c
  cache/mceliece/systemize.c           mceliece_systemize
  cache/mceliece/variants.c            mceliece_variants
  cache/mceliece/window.c cache/mceliece/wipe_latches.c cache/mceliece/wipe_lines.S)
set(mckeycutter
  mckeycutter/mceliece/f/search.c      ONLY SEMI_SYSTEMATIC
  mckeycutter/mceliece/jobs.c
  mckeycutter/mceliece/keypair.c       scheme_keypair
  mckeycutter/mceliece/plain/search.c  ONLY SYSTEMATIC
  mckeycutter/mceliece/sort_runs.c     sort_runs)
set(vector_first
  vector/mceliece/bitsliced_runs.c     ${sliced_hooks}
  vector/mceliece/block_product.c      add_block_product
  vector/mceliece/error_positions.c    error_positions_repeat error_positions_set)
set(vector_rest
  vector/mceliece/syndrome_blocked.c   mceliece_blocked_variant)

pqvp_declare_backend(tyrca SCHEMES ${PQVP_MCELIECE_SCHEMES} BASE software BLOCKS tyrca
  SOURCES ${tyrca})
pqvp_declare_backend(tyrca-small SCHEMES ${PQVP_MCELIECE_SCHEMES} BASE software-small BLOCKS tyrca
  SOURCES ${tyrca})
pqvp_declare_backend(cache SCHEMES ${PQVP_MCELIECE_SCHEMES} BASE software BLOCKS cache SOURCES
  ${cache_first}
  cache/mceliece/locator.c             mceliece_locator
  ${cache_rest})
pqvp_declare_backend(mckeycutter SCHEMES ${PQVP_MCELIECE_SCHEMES} BASE software BLOCKS mckeycutter
  SOURCES ${mckeycutter})
# The sorter alone is for a chip too small for the whole block, so only the smallest sets have this.
foreach(form IN ITEMS "" -small)
  pqvp_declare_backend(sorter${form} SCHEMES mceliece348864 mceliece348864f BASE software${form}
    BLOCKS mckeycutter SOURCES
    mckeycutter/mceliece/jobs.c
    mckeycutter/mceliece/sort_runs.c   sort_runs
    sorter/mceliece/sort.c             sort63)
endforeach()
pqvp_declare_backend(vector SCHEMES ${PQVP_MCELIECE_SCHEMES} BASE software BLOCKS vector SOURCES
  ${vector_first}
  vector/mceliece/locator.c            mceliece_locator
  vector/mceliece/sort_runs.c          sort_runs
  ${vector_rest})
pqvp_declare_backend(best SCHEMES ${PQVP_MCELIECE_ALL_SCHEMES} BASE software
  BLOCKS cache mckeycutter tyrca vector SOURCES
  ${vector_first} ${vector_rest} ${cache_first} ${cache_rest} ${mckeycutter} ${tyrca})

# ---- HQC ----

set(pke_hooks hqc_pke_public_key hqc_pke_encrypt hqc_pke_decrypt)
set(sampling_hooks hqc_stream_start hqc_sample_h
  hqc_sample_by_remainder hqc_sample_by_scaling hqc_sample_by_rejection)
pqvp_declare_backend(reference SCHEMES ${PQVP_HQC_SCHEMES} SOURCES ${portable_keccak}
  hqc/gf256_multiply.c                 gf256_multiply
  hqc/pke.c                            ${pke_hooks}
  hqc/reed_solomon.c                   hqc_reed_solomon_encode hqc_reed_solomon_decode
  hqc/ring_multiply.c                  hqc_ring_multiply
  hqc/sampling.c                       ${sampling_hooks}
  hqc/sparse.c                         hqc_ring_from_sparse
  hqc/word_product.c                   hqc_word_product
  hqc/gf256.c hqc/reed_muller.c hqc/ring.c
  hqc/kem_r4.c                         ONLY HQC_R4
  hqc/kem_v5.c                         ONLY HQC_V5)

pqvp_declare_backend(tyrca-paper SCHEMES ${PQVP_HQC_R4_SCHEMES} BASE reference PAPER SOURCES
  tyrca_paper/gf256_multiply.c         gf256_multiply
  tyrca_paper/keccak.c                 keccak_permute
  tyrca_paper/word_product.c           hqc_word_product)

pqvp_declare_backend(software SCHEMES ${PQVP_HQC_SCHEMES} BASE reference SOURCES ${software_keccak}
  software/hqc/add_sparse.c            hqc_add_sparse
  software/hqc/decrypt.c               hqc_pke_decrypt
  software/hqc/horner.c
  software/hqc/inner_decode.c          hqc_decode_inner
  software/hqc/inner_encode.c          hqc_add_inner_codewords
  software/hqc/lanes.c
  software/hqc/order.c                 hqc_sort
  software/hqc/pke.c                   hqc_pke_public_key hqc_pke_encrypt
  software/hqc/product.c               hqc_multiply_by_sparse
  software/hqc/reed_solomon.c          hqc_reed_solomon_encode hqc_reed_solomon_decode
  software/hqc/sampling.c              ${sampling_hooks}
  software/hqc/search.c                hqc_mask_if_listed
  WITHOUT hqc/ring_multiply.c hqc/word_product.c)

set(vector
  vector/hqc/add_sparse.c              hqc_add_sparse
  vector/hqc/inner_decode.c            hqc_decode_inner
  vector/hqc/order.c                   hqc_sort
  vector/hqc/product.c                 hqc_multiply_by_sparse
  vector/hqc/search.c                  hqc_mask_if_listed)

pqvp_declare_backend(software-small SCHEMES ${PQVP_HQC_SCHEMES} BASE software SOURCES
  software_small/hqc/pke.c             hqc_pke_public_key hqc_pke_encrypt hqc_pke_encrypts_to)

foreach(form IN ITEMS "" -small)
  pqvp_declare_backend(tyrca${form} SCHEMES ${PQVP_HQC_SCHEMES} BASE software${form} BLOCKS tyrca
    SOURCES ${tyrca_keccak}
    tyrca/hqc/leaf.S                   hqc_leaf_product
    karatsuba/hqc/product.c            hqc_multiply_by_sparse)
  pqvp_declare_backend(zbc${form} SCHEMES ${PQVP_HQC_SCHEMES} BASE software${form} SOURCES
    zbc/hqc/leaf.c                     hqc_leaf_product
    karatsuba/hqc/product.c            hqc_multiply_by_sparse)
endforeach()
pqvp_declare_backend(vector SCHEMES ${PQVP_HQC_SCHEMES} BASE software BLOCKS vector vlen128
  SOURCES ${vector})
pqvp_declare_backend(best SCHEMES ${PQVP_HQC_SCHEMES} BASE software BLOCKS tyrca vector vlen128
  SOURCES ${tyrca_keccak} ${vector})

set(replaced backends/software/hqc/horner.c backends/software/hqc/lanes.c)
set(bitmanip ${bitmanip_keccak}
  bitmanip/hqc/add_sparse.c            hqc_add_sparse
  bitmanip/hqc/inner_decode.c          hqc_decode_inner
  bitmanip/hqc/order.c                 hqc_sort
  bitmanip/hqc/reed_solomon.c          hqc_reed_solomon_encode hqc_reed_solomon_decode
  bitmanip/hqc/search.c                hqc_mask_if_listed)
pqvp_declare_backend(bitmanip SCHEMES ${PQVP_HQC_SCHEMES} BASE software EXTENSIONS zbb zbc zbkb
  SOURCES ${bitmanip}
  bitmanip/hqc/karatsuba.c
  bitmanip/hqc/product.c               hqc_multiply_by_sparse
  WITHOUT ${replaced})
# Toom's method needs more memory than a small form has.
pqvp_declare_backend(bitmanip-small SCHEMES ${PQVP_HQC_SCHEMES} BASE software-small
  EXTENSIONS zbb zbc zbkb SOURCES ${bitmanip}
  bitmanip/hqc/small_leaf.c            hqc_leaf_product
  karatsuba/hqc/product.c              hqc_multiply_by_sparse
  WITHOUT ${replaced})

# ---- FrodoKEM ----

set(pke_hooks frodo_pke_keypair frodo_pke_encrypt frodo_pke_decrypt)
set(product_hooks frodo_hold frodo_write_back frodo_add_dot_products frodo_add_scaled_rows)
pqvp_declare_backend(reference SCHEMES ${PQVP_FRODO_SCHEMES} SOURCES ${portable_keccak}
  frodo/pke.c                          ${pke_hooks}
  frodo/product.c                      ${product_hooks}
  frodo/encoding.c frodo/kem.c frodo/noise.c
  frodo/generate_aes.c                 ONLY FRODO_AES
  frodo/generate_shake.c               ONLY FRODO_SHAKE
  symmetric/aes.c                      ONLY FRODO_AES
  symmetric/aes128.c                   ONLY FRODO_AES)

pqvp_declare_backend(csram-paper SCHEMES ${PQVP_FRODO_640_SCHEMES} BASE reference PAPER SOURCES
  csram_paper/product.c                ${product_hooks})

set(generate_hooks frodo_generate_batch)
set(batch_hooks frodo_add_batch_times_s frodo_add_s_times_batch)
set(small_hooks frodo_add_wide_times_tall frodo_add_wide_times_transposed)
pqvp_declare_backend(software SCHEMES ${PQVP_FRODO_SCHEMES} BASE reference SOURCES
  ${software_keccak}
  software/frodo/aes/first_rounds.c    ONLY FRODO_AES
  software/frodo/aes/generate.c        ${generate_hooks} ONLY FRODO_AES
  software/frodo/batch_products.c      ${batch_hooks}
  software/frodo/packing.c             frodo_pack_groups frodo_unpack_groups
  software/frodo/pke.c                 ${pke_hooks}
  software/frodo/sampling.c            frodo_shape_noise
  software/frodo/shake/generate.c      ${generate_hooks} ONLY FRODO_SHAKE
  software/frodo/small_products.c      ${small_hooks}
  software/frodo/whole_products.c      frodo_add_a_times_s frodo_add_s_times_a
  WITHOUT frodo/generate_aes.c frodo/generate_shake.c frodo/product.c)

pqvp_declare_backend(software-small SCHEMES ${PQVP_FRODO_SCHEMES} BASE software SOURCES
  software_small/frodo/aes/pieces.c    ONLY FRODO_AES
  software_small/frodo/pke.c           ${pke_hooks} frodo_pke_encrypts_to
  software_small/frodo/shake/pieces.c  ONLY FRODO_SHAKE
  WITHOUT backends/software/frodo/aes/generate.c backends/software/frodo/batch_products.c
  backends/software/frodo/shake/generate.c backends/software/frodo/small_products.c
  backends/software/frodo/whole_products.c)
pqvp_declare_backend(tyrca-small SCHEMES ${PQVP_FRODO_SCHEMES} BASE software-small BLOCKS tyrca
  SOURCES ${tyrca_keccak})

set(vector
  vector/frodo/aes/generate.c          ${generate_hooks} ONLY FRODO_AES
  vector/frodo/aes/slices.S            ONLY FRODO_AES
  vector/frodo/batch_products.c        ${batch_hooks}
  vector/frodo/packing.c               frodo_pack_groups frodo_unpack_groups
  vector/frodo/sampling.c              frodo_shape_noise
  vector/frodo/shake/generate.c        ${generate_hooks} ONLY FRODO_SHAKE
  vector/frodo/shake/permute_rows.S    ONLY FRODO_SHAKE
  vector/frodo/small_products.c        ${small_hooks})

pqvp_declare_backend(tyrca SCHEMES ${PQVP_FRODO_SCHEMES} BASE software BLOCKS tyrca SOURCES
  ${tyrca_keccak}
  tyrca/frodo/shake/generate.c         ${generate_hooks} ONLY FRODO_SHAKE)
pqvp_declare_backend(vector SCHEMES ${PQVP_FRODO_SCHEMES} BASE software BLOCKS vector
  SOURCES ${vector})
pqvp_declare_backend(csram SCHEMES ${PQVP_FRODO_SCHEMES} BASE software BLOCKS csram SOURCES
  csram/frodo/batch_products.c         ${batch_hooks}
  csram/frodo/rows.S
  csram/frodo/shake/generate.c         ${generate_hooks} ONLY FRODO_SHAKE
  csram/frodo/shake/permute_rows.S     ONLY FRODO_SHAKE
  csram/frodo/small_products.c         ${small_hooks})
pqvp_declare_backend(best SCHEMES ${PQVP_FRODO_AES_SCHEMES} BASE software BLOCKS tyrca vector
  SOURCES ${tyrca_keccak} ${vector})
pqvp_declare_backend(best SCHEMES ${PQVP_FRODO_SHAKE_SCHEMES} BASE software
  BLOCKS csram tyrca vector SOURCES ${tyrca_keccak} ${vector}
  best/frodo/shake/rows.S
  best/frodo/shake/whole_products.c    frodo_add_a_times_s frodo_add_s_times_a)
pqvp_declare_backend(bitmanip SCHEMES ${PQVP_FRODO_SCHEMES} BASE software EXTENSIONS zbb zbc zbkb
  SOURCES ${bitmanip_keccak}
  bitmanip/frodo/aes/generate.c        ${generate_hooks} ONLY FRODO_AES
  bitmanip/frodo/shake/generate.c      ${generate_hooks} ONLY FRODO_SHAKE)
pqvp_declare_backend(bitmanip-small SCHEMES ${PQVP_FRODO_SCHEMES} BASE software-small
  EXTENSIONS zbb zbc zbkb SOURCES ${bitmanip_keccak})

# ---- The images that are also linked for a platform ----

# A platform of the user's gets these.
set(PQVP_PLATFORM_IMAGES ${PQVP_IMAGES})
list(FILTER PQVP_PLATFORM_IMAGES INCLUDE REGEX
  "^(mceliece348864f?|hqc-[0-9]+|e?frodokem-640-.*)-(software|tyrca)$")
# mcu also gets the other back ends that fit it, for the sets that the study which-block compares.
set(PQVP_MCU_IMAGES ${PQVP_PLATFORM_IMAGES}
  efrodokem-640-aes-bitmanip efrodokem-640-aes-vector
  efrodokem-640-shake-bitmanip efrodokem-640-shake-csram efrodokem-640-shake-vector
  hqc-128-bitmanip hqc-128-vector hqc-128-zbc
  mceliece348864-sorter mceliece348864-vector)
# The fast forms that gain from more RAM. For the rest mcu-1m runs mcu's builds, which are quicker,
# since their kernels fit its instruction cache.
set(PQVP_MCU_1M_IMAGES
  efrodokem-640-aes-bitmanip efrodokem-640-aes-csram efrodokem-640-aes-software
  efrodokem-640-aes-tyrca
  efrodokem-640-shake-bitmanip efrodokem-640-shake-software efrodokem-640-shake-tyrca
  mceliece348864-cache mceliece348864-mckeycutter mceliece348864-vector)
# Those for picorv32, whose core can run none of the others, since it has no CSRs.
set(PQVP_PICORV32_IMAGES hqc-128-software)

# The builds use no more than this, so that they also run on a platform that shrinks the RAM.
set(ram_sizes 48K 96K 128K 48K 96K 128K)
foreach(scheme size IN ZIP_LISTS PQVP_HQC_SCHEMES ram_sizes)
  set(PQVP_RAM_SIZE_OF_${scheme}_ON_mcu ${size})
endforeach()
set(PQVP_RAM_SIZE_OF_mceliece348864_ON_mcu-1m 512K)
set(PQVP_RAM_SIZE_OF_efrodokem-640-shake_ON_mcu-1m 256K)
