#include "firmware/crypto/backends/software/common/byte_strings.h"
#include "firmware/crypto/symmetric/hooks.h"

void keccak_absorb_blocks(uint64_t lanes[KECCAK_LANES], size_t rate, const uint8_t* in,
                          size_t blocks) {
  keccak_permute(lanes);
  for (; blocks > 0; --blocks, in += rate) {
    xor_string((uint8_t*)lanes, in, rate);
    keccak_permute(lanes);
  }
}

void keccak_squeeze_blocks(uint64_t lanes[KECCAK_LANES], size_t rate, uint8_t* out, size_t blocks) {
  for (; blocks > 0; --blocks, out += rate) {
    keccak_permute(lanes);
    copy_string(out, (const uint8_t*)lanes, rate);
  }
}
