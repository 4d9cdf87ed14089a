#include <string.h>

#include "firmware/crypto/bytes.h"
#include "firmware/crypto/frodo/generate.h"
#include "firmware/crypto/symmetric/sha3.h"

static struct {
  uint8_t index[2];
  uint8_t seed[FRODO_SEED_A_BYTES];
} input;

void frodo_generate_start(const uint8_t seed[FRODO_SEED_A_BYTES]) {
  memcpy(input.seed, seed, sizeof input.seed);
}

void frodo_generate_row(uint16_t* row, size_t n, uint32_t index) {
  struct sponge shake;
  store16(input.index, index);
  shake128_start(&shake);
  sponge_absorb(&shake, (const uint8_t*)&input, sizeof input);
  sponge_finish(&shake);
  sponge_squeeze(&shake, (uint8_t*)row, n * sizeof *row);
}
