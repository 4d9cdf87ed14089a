// Makes the exchange of count 0 in buffers that start `argv[1]` bytes past a word's boundary, and
// prints them afterwards. It fails if a call does, or if one writes outside its buffers.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "firmware/crypto/kem.h"
#include "firmware/crypto/library/api.h"
#include "firmware/crypto/random.h"

enum { PUBLIC_KEY, SECRET_KEY, CIPHERTEXT, SENT, RECEIVED, BUFFERS };
enum { ROOM = 44 << 10, GUARD_BYTES = 64, GUARD = 0xa5 };

int main(int argc, char** argv) {
  static _Alignas(uint32_t) uint8_t rooms[BUFFERS][ROOM];
  if (argc != 2) return EXIT_FAILURE;
  const size_t start = GUARD_BYTES + strtoul(argv[1], NULL, 10);
  const size_t sizes[BUFFERS] = {kem.public_key_bytes, kem.secret_key_bytes, kem.ciphertext_bytes,
                                 kem.shared_secret_bytes, kem.shared_secret_bytes};
  uint8_t* buffers[BUFFERS];
  for (size_t i = 0; i < BUFFERS; ++i) {
    memset(rooms[i], GUARD, start + sizes[i] + GUARD_BYTES);
    buffers[i] = rooms[i] + start;
  }

  uint8_t seed[TEST_SEED_BYTES];
  test_seed_of_count(seed, 0);
  test_generator_seed(seed);
  if (crypto_kem_keypair(buffers[PUBLIC_KEY], buffers[SECRET_KEY]) != 0 ||
      crypto_kem_enc(buffers[CIPHERTEXT], buffers[SENT], buffers[PUBLIC_KEY]) != 0 ||
      crypto_kem_dec(buffers[RECEIVED], buffers[CIPHERTEXT], buffers[SECRET_KEY]) != 0) {
    return EXIT_FAILURE;
  }

  for (size_t i = 0; i < BUFFERS; ++i) {
    for (size_t j = 0; j < GUARD_BYTES; ++j) {
      if (rooms[i][start - 1 - j] != GUARD || buffers[i][sizes[i] + j] != GUARD)
        return EXIT_FAILURE;
    }
    for (size_t j = 0; j < sizes[i]; ++j) printf("%02x", buffers[i][j]);
  }
  return EXIT_SUCCESS;
}
