#include <pqvp/memory.h>

#include "firmware/crypto/frodo/generate.h"
#include "firmware/crypto/symmetric/aes128.h"

static struct aes128 cipher PQVP_UNINITIALIZED;

void frodo_generate_start(const uint8_t seed[FRODO_SEED_A_BYTES]) { aes128_set_key(&cipher, seed); }

void frodo_generate_row(uint16_t* row, size_t n, uint32_t index) {
  for (uint32_t column = 0; column < n; column += 2 * AES_COLUMNS) {
    uint32_t block[AES_COLUMNS] = {index | column << 16, 0, 0, 0};
    aes128_encrypt(&cipher, block);
    for (size_t i = 0; i < AES_COLUMNS; ++i) {
      *row++ = (uint16_t)block[i];
      *row++ = (uint16_t)(block[i] >> 16);
    }
  }
}
