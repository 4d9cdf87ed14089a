// Prints how many bytes of stack each operation writes, for scripts/stack-depths.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "firmware/crypto/kem.h"
#include "firmware/crypto/library/api.h"
#include "firmware/crypto/library/pieces_api.h"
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

static uint8_t public_key[1400 << 10], secret_key[48 << 10], ciphertext[24 << 10], secret[64];

#ifdef KEM_IN_PIECES

// It holds four rows of any set, and starts and ends inside others, so every kernel runs.
enum { PIECE_BYTES = 4099 };

static size_t piece_at(size_t offset) {
  return kem.public_key_bytes - offset < PIECE_BYTES ? kem.public_key_bytes - offset : PIECE_BYTES;
}

// Fails unless it gets the secret that the whole key gave.
static void probe_pieces(void) {
  static uint64_t state[400 << 7];
  uint8_t again[sizeof secret] = {0};
  int status = 0;
  paint();
  report(keypair_start(state, secret_key));
  paint();
  // The rest of the key is there already, and reading it would go no deeper.
  for (size_t i = 0; i < (size_t)3 * PIECE_BYTES; i += PIECE_BYTES) {
    status |= keypair_read(state, public_key + i, PIECE_BYTES);
  }
  report(status);
  paint();
  report(enc_start(state));
  paint();
  for (size_t i = 0; i < kem.public_key_bytes; i += PIECE_BYTES) {
    status |= enc_update(state, public_key + i, piece_at(i));
  }
  report(status);
  paint();
  report(enc_finish(ciphertext, again, state));
  if (memcmp(again, secret, sizeof secret) != 0) exit(EXIT_FAILURE);
}

#endif

int main(void) {
  uint8_t seed[TEST_SEED_BYTES];
  test_seed_of_count(seed, 0);
  test_generator_seed(seed);

  paint();
  report(crypto_kem_keypair(public_key, secret_key));
  paint();
  report(crypto_kem_enc(ciphertext, secret, public_key));
  paint();
  report(crypto_kem_dec(secret, ciphertext, secret_key));
#ifdef KEM_IN_PIECES
  test_generator_seed(seed);
  probe_pieces();
#endif
  return 0;
}
