// Checks mlkem-native's ML-KEM-768 against a known answer. Then it runs as many exchanges as its
// argument says, by default one, and prints each shared secret.
#include <pqvp/hints.h>
#include <pqvp/trng.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "mlkem_native.h"

static uint8_t public_key[MLKEM768_PUBLICKEYBYTES];
static uint8_t secret_key[MLKEM768_SECRETKEYBYTES];
static uint8_t ciphertext[MLKEM768_CIPHERTEXTBYTES];
static uint8_t sent[MLKEM_BYTES];
static uint8_t received[MLKEM_BYTES];

// mlkem-native calls this, and fails if it does.
int randombytes(uint8_t* out, size_t bytes) { return pqvp_trng_read(out, bytes); }

// A real program would keep its shared secrets secret. This one compares and prints them.
static bool same(const uint8_t* a, const uint8_t* b) {
  PQVP_PUBLIC(a, MLKEM_BYTES);
  PQVP_PUBLIC(b, MLKEM_BYTES);
  return memcmp(a, b, MLKEM_BYTES) == 0;
}

// The seeds d, z and m of FIPS 203 are the bytes 1 to 96. They and `accepted` are the self-test of
// Go's ML-KEM, in crypto/internal/fips140/mlkem/cast.go. `rejected` is what Go 1.26's crypto/mlkem
// gives once the ciphertext's first bit is flipped. The first secret is a hash over the whole
// public key and the second over the whole ciphertext, so they check those too.
static bool gives_known_answer(void) {
  static const uint8_t accepted[MLKEM_BYTES] = {0x55, 0x01, 0xfc, 0x52, 0x3b, 0x74, 0x5f, 0x41,
                                                0x76, 0x2a, 0x18, 0x8d, 0xe4, 0x4a, 0x59, 0xb9,
                                                0x20, 0xf4, 0x30, 0x14, 0x62, 0x04, 0xee, 0x4e,
                                                0x79, 0x37, 0x32, 0x39, 0x6d, 0xf7, 0xaa, 0x48};
  static const uint8_t rejected[MLKEM_BYTES] = {0xd8, 0xbf, 0xe7, 0x07, 0x6b, 0xdd, 0xf1, 0x05,
                                                0x8f, 0xf8, 0xd5, 0xb4, 0xf9, 0x33, 0x06, 0x23,
                                                0xa4, 0xa5, 0x86, 0x11, 0xef, 0x76, 0xdf, 0x87,
                                                0x58, 0x84, 0xb7, 0xfa, 0x5d, 0x3d, 0x89, 0xc9};
  uint8_t seeds[3 * MLKEM_SYMBYTES];
  for (size_t i = 0; i < sizeof seeds; i++) seeds[i] = (uint8_t)(i + 1);
  PQVP_SECRET(seeds, sizeof seeds);

  if (mlkem_keypair_derand(public_key, secret_key, seeds) != 0) return false;
  if (mlkem_enc_derand(ciphertext, sent, public_key, &seeds[2 * MLKEM_SYMBYTES]) != 0) return false;
  if (mlkem_dec(received, ciphertext, secret_key) != 0) return false;
  if (!same(sent, accepted) || !same(received, accepted)) return false;
  ciphertext[0] ^= 1;
  return mlkem_dec(received, ciphertext, secret_key) == 0 && same(received, rejected);
}

// Returns 0 or one of mlkem-native's errors.
static int exchange(void) {
  PQVP_REGION_BEGIN("keypair");
  int error = mlkem_keypair(public_key, secret_key);
  PQVP_REGION_END();
  if (error != 0) return error;

  PQVP_REGION_BEGIN("encaps");
  error = mlkem_enc(ciphertext, sent, public_key);
  PQVP_REGION_END();
  if (error != 0) return error;

  PQVP_REGION_BEGIN("decaps");
  error = mlkem_dec(received, ciphertext, secret_key);
  PQVP_REGION_END();
  return error;
}

static int fail(const char* why) {
  fprintf(stderr, "%s\n", why);
  return 1;
}

int main(int argc, char** argv) {
  char* rest = "";
  const long exchanges = argc > 1 ? strtol(argv[1], &rest, 10) : 1;
  if (argc > 2 || exchanges < 1 || *rest != '\0') {
    fputs("expected a number of exchanges, from 1 up\n", stderr);
    return 2;
  }

  if (!gives_known_answer()) return fail("known answer: wrong");
  puts("known answer: right");

  for (long done = 0; done < exchanges; done++) {
    const int error = exchange();
    if (error == MLK_ERR_RNG_FAIL) return fail("the TRNG has failed");
    if (error != 0 || !same(sent, received)) return fail("the exchange has failed");
    for (size_t i = 0; i < MLKEM_BYTES; i++) printf("%02x", sent[i]);
    putchar('\n');
  }
  return 0;
}
