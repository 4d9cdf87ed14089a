#include "firmware/crypto/backends/software/hqc/element.h"
#include "firmware/crypto/hqc/hooks.h"

// Bit t of a codeword is the byte's top bit plus the parity of (byte AND t). The low five bits of
// the byte give a pattern within a word, and the next two say which words are its complement.
void hqc_add_inner_codewords(struct hqc_dense* sum, const uint8_t outer[HQC_RS_BYTES]) {
  any_word* words = words_of(sum);
  for (size_t i = 0; i < HQC_RS_BYTES; ++i) {
    const uint32_t byte = outer[i];
    const uint32_t pattern =
        mask_if_odd(byte >> 7) ^ (mask_if_odd(byte) & 0xaaaaaaaa) ^
        (mask_if_odd(byte >> 1) & 0xcccccccc) ^ (mask_if_odd(byte >> 2) & 0xf0f0f0f0) ^
        (mask_if_odd(byte >> 3) & 0xff00ff00) ^ (mask_if_odd(byte >> 4) & 0xffff0000);
    const uint32_t odd = mask_if_odd(byte >> 5);
    const uint32_t upper = mask_if_odd(byte >> 6);
#pragma GCC unroll 5
    for (size_t copy = 0; copy < HQC_RM_COPIES; ++copy, words += 4) {
      words[0] ^= pattern;
      words[1] ^= pattern ^ odd;
      words[2] ^= pattern ^ upper;
      words[3] ^= pattern ^ upper ^ odd;
    }
  }
}
