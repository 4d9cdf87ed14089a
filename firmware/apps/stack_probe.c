// Prints how many bytes of stack each operation writes, for scripts/stack-depths.

#include <stdio.h>
#include <stdlib.h>

#include "firmware/crypto/kem.h"
#include "firmware/crypto/library/api.h"
#include "firmware/crypto/random.h"

enum { PAINTED_WORDS = 3 << 18, PAINT = 0x5a5aa5a5 };

static inline __attribute__((always_inline)) volatile uint32_t* stack_pointer(void) {
  volatile uint32_t* pointer;
  __asm__ volatile("mv %0, sp" : "=r"(pointer));
  return pointer;
}

// These two are inlined, so that they have no frames in the paint.
static inline __attribute__((always_inline)) void paint(void) {
  volatile uint32_t* top = stack_pointer();
  for (volatile uint32_t* word = top - PAINTED_WORDS; word != top; ++word) *word = PAINT;
}

static inline __attribute__((always_inline)) void report(int status) {
  volatile uint32_t* top = stack_pointer();
  volatile uint32_t* word = top - PAINTED_WORDS;
  while (*word == PAINT) ++word;
  if (status != 0 || word == top - PAINTED_WORDS) exit(EXIT_FAILURE);
  printf("%u\n", (unsigned)(4 * (top - word)));
}

int main(void) {
  static uint8_t public_key[1400 << 10], secret_key[48 << 10], ciphertext[24 << 10], secret[64];
  uint8_t seed[TEST_SEED_BYTES];
  test_seed_of_count(seed, 0);
  test_generator_seed(seed);

  paint();
  report(crypto_kem_keypair(public_key, secret_key));
  paint();
  report(crypto_kem_enc(ciphertext, secret, public_key));
  paint();
  report(crypto_kem_dec(secret, ciphertext, secret_key));
  return 0;
}
