#include "firmware/apps/kem/randomness.h"

#include <pqvp/hints.h>
#include <pqvp/kem.h>
#include <pqvp/trng.h>

#include "firmware/crypto/random.h"
#include "firmware/crypto/symmetric/sha3.h"

#ifdef KEM_DRAWS_FROM_TRNG

enum { ENTROPY_BYTES = 64, KEY_BYTES = 32 };

static bool uses_trng;

void draw_from_trng(void) { uses_trng = true; }

// A DRBG on SHAKE256, which unlike the AES of NIST's test generator is constant-time. Each request
// adds fresh entropy, and replaces the key, so the state does not give away earlier output. The
// operation that calls this wipes the stack.
static int read_drbg(uint8_t* out, size_t bytes) {
  static uint8_t key[KEY_BYTES];
  uint8_t entropy[ENTROPY_BYTES];
  if (pqvp_trng_read(entropy, sizeof entropy) != 0) return -1;
  PQVP_SECRET(entropy, sizeof entropy);

  struct sponge shake;
  shake256_start(&shake);
  sponge_absorb(&shake, key, sizeof key);
  sponge_absorb(&shake, entropy, sizeof entropy);
  sponge_finish(&shake);
  sponge_squeeze(&shake, key, sizeof key);
  sponge_squeeze(&shake, out, bytes);
  return 0;
}

#endif

int pqvp_randombytes(uint8_t* out, size_t bytes) {
#ifdef KEM_DRAWS_FROM_TRNG
  if (uses_trng) return read_drbg(out, bytes);
#endif
  test_generator_read(out, bytes);
  return 0;
}
