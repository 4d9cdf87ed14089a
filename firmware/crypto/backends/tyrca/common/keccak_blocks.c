// The state stays in the Keccak unit for a whole run, and only the rate's words move. The loops are
// unrolled for the longest rate, and leave early for the others.

#include <pqvp/tyrca.h>
#include <stdbool.h>

#include "firmware/crypto/backends/software/common/unaligned.h"
#include "firmware/crypto/backends/tyrca/common/keccak_unit.h"

enum { SHORT_RATE = 72, MIDDLE_RATE = 136, LONG_RATE = 168 };

static inline bool ends_at(size_t offset, size_t rate) {
  return (offset == SHORT_RATE || offset == MIDDLE_RATE) && offset == rate;
}

void keccak_absorb_blocks(uint64_t lanes[KECCAK_LANES], size_t rate, const uint8_t* in,
                          size_t blocks) {
  keccak_unit_load(lanes);
  tyrca_keccak_permute();
  for (; blocks > 0; --blocks, in += rate) {
#pragma GCC unroll 42
    for (uint32_t i = 0; i < LONG_RATE / 4; ++i) {
      if (ends_at(4 * i, rate)) break;
      const uint32_t word = load_word(in + 4 * i);
      tyrca_keccak_write(i, tyrca_keccak_read(i) ^ word);
    }
    tyrca_keccak_permute();
  }
  keccak_unit_store(lanes);
}

void keccak_squeeze_blocks(uint64_t lanes[KECCAK_LANES], size_t rate, uint8_t* out, size_t blocks) {
  keccak_unit_load(lanes);
  for (; blocks > 0; --blocks, out += rate) {
    tyrca_keccak_permute();
#pragma GCC unroll 42
    for (uint32_t i = 0; i < LONG_RATE / 4; ++i) {
      if (ends_at(4 * i, rate)) break;
      store_word(out + 4 * i, tyrca_keccak_read(i));
    }
  }
  keccak_unit_store(lanes);
}
