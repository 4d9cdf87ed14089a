// `SCHEME` prints that scheme's known-answer record of count 0. `SCHEME fail` makes each of its
// requests for randomness fail in turn, and prints how many there were.

#include <pqvp/hints.h>
#include <pqvp/vector.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "firmware/crypto/symmetric/ctr_drbg.h"
#include "firmware/crypto/symmetric/sha3.h"
#include "schemes.h"

struct scheme {
  const char* name;
  size_t pk, sk, ct, ss;
  int (*keypair)(uint8_t* pk, uint8_t* sk);
  int (*enc)(uint8_t* ct, uint8_t* ss, const uint8_t* pk);
  int (*dec)(uint8_t* ss, const uint8_t* ct, const uint8_t* sk);
};

#define DESCRIBE(name, NAME)                                                                  \
  {NAME##_CRYPTO_ALGNAME,         NAME##_CRYPTO_PUBLICKEYBYTES, NAME##_CRYPTO_SECRETKEYBYTES, \
   NAME##_CRYPTO_CIPHERTEXTBYTES, NAME##_CRYPTO_BYTES,          name##_crypto_kem_keypair,    \
   name##_crypto_kem_enc,         name##_crypto_kem_dec},
static const struct scheme schemes[] = {FOR_SCHEMES(DESCRIBE)};

#ifdef __riscv_vector
__attribute__((constructor)) static void enable_vectors(void) { pqvp_vector_enable(); }
#endif

static bool is_hqc;
static struct ctr_drbg drbg;
static struct sponge shake;
static int requests_left = -1;

static void seed_generator(const struct scheme* scheme, const uint8_t seed[48]) {
  is_hqc = scheme->name[0] == 'h';
  ctr_drbg_seed(&drbg, seed);
  shake256_start(&shake);
  sponge_absorb(&shake, seed, 48);
  sponge_absorb_byte(&shake, scheme->ss == 64);  // Round 4 has the domain 1, and its successor 0.
  sponge_finish(&shake);
}

int pqvp_randombytes(uint8_t* out, size_t bytes) {
  if (is_hqc) {
    sponge_squeeze(&shake, out, bytes);
  } else {
    ctr_drbg_read(&drbg, out, bytes);
  }
  return requests_left-- == 0 ? 7 : 0;
}

static void print(const char* name, const uint8_t* bytes, size_t size) {
  PQVP_PUBLIC(bytes, size);
  printf("%s = ", name);
  for (size_t i = 0; i < 2 * size; ++i)
    putchar("0123456789ABCDEF"[bytes[i / 2] >> (~i % 2 * 4) & 15]);
  putchar('\n');
}

static void require(bool condition, const char* what) {
  if (condition) return;
  fprintf(stderr, "wrong: %s\n", what);
  exit(1);
}

// An odd address, filled with ones, and a byte after it that nothing may change.
static uint8_t* buffer(size_t size) {
  return (uint8_t*)memset(malloc(size + 2), 0xff, size + 2) + 1;
}

static bool is_cleared(const uint8_t* bytes, size_t size) {
  for (size_t i = 0; i < size; ++i) {
    if (bytes[i] != 0) return false;
  }
  return bytes[-1] == 0xff && bytes[size] == 0xff;
}

static void fail_each_request(const struct scheme* s) {
  uint8_t *pk = buffer(s->pk), *sk = buffer(s->sk), *ct = buffer(s->ct), *ss = buffer(s->ss);
  for (int operation = 0; operation < 2; ++operation) {
    for (int failing = 0;; ++failing) {
      uint8_t* first = memset(operation ? ct : pk, 0xff, operation ? s->ct : s->pk);
      uint8_t* second = memset(operation ? ss : sk, 0xff, operation ? s->ss : s->sk);
      requests_left = failing;
      const int status = operation ? s->enc(ct, ss, pk) : s->keypair(pk, sk);
      if (requests_left >= 0) {
        require(status == 0, "the status without a failure");
        printf("%d\n", failing);
        break;
      }
      require(status == PQVP_KEM_NO_RANDOMNESS, "the status of a failure");
      require(is_cleared(first, operation ? s->ct : s->pk), "the public output of a failure");
      require(is_cleared(second, operation ? s->ss : s->sk), "the secret output of a failure");
    }
  }
}

int main(int argc, char** argv) {
  const struct scheme* s = schemes;
  while (strcmp(s->name, argv[1]) != 0) ++s;

  uint8_t seed[48];
  for (size_t i = 0; i < sizeof seed; ++i) seed[i] = (uint8_t)i;
  seed_generator(s, seed);
  pqvp_randombytes(seed, sizeof seed);
  seed_generator(s, seed);
  if (argc > 2) {
    fail_each_request(s);
    return 0;
  }

  uint8_t *pk = buffer(s->pk), *sk = buffer(s->sk), *ct = buffer(s->ct), *ss = buffer(s->ss);
  uint8_t* received = buffer(s->ss);
  require(s->keypair(pk, sk) == 0 && s->enc(ct, ss, pk) == 0 && s->dec(received, ct, sk) == 0,
          "a status");
  puts("count = 0");
  print("seed", seed, sizeof seed);
  print("pk", pk, s->pk);
  print("sk", sk, s->sk);
  print("ct", ct, s->ct);
  print("ss", ss, s->ss);
  PQVP_PUBLIC(received, s->ss);
  require(memcmp(ss, received, s->ss) == 0, "the decapsulated secret");
  return 0;
}
