#include <pqvp/tyrca.h>

#include "firmware/crypto/backends/software/common/unaligned.h"
#include "firmware/crypto/backends/tyrca/common/keccak_unit.h"

void keccak_unit_load(const uint64_t lanes[KECCAK_LANES]) {
#pragma GCC unroll 25
  for (uint32_t i = 0; i < KECCAK_LANES; ++i) {
    const uint32_t low = load_word(&lanes[i]);
    const uint32_t high = load_word((const uint8_t*)&lanes[i] + 4);
    tyrca_keccak_write(2 * i, low);
    tyrca_keccak_write(2 * i + 1, high);
  }
}

void keccak_unit_store(uint64_t lanes[KECCAK_LANES]) {
#pragma GCC unroll 50
  for (uint32_t i = 0; i < KECCAK_WORDS; ++i) {
    store_word((uint8_t*)lanes + 4 * i, tyrca_keccak_read(i));
  }
}

void keccak_permute(uint64_t lanes[KECCAK_LANES]) {
  keccak_unit_load(lanes);
  tyrca_keccak_permute();
  keccak_unit_store(lanes);
}
