// Every command draws from the seed of count 0, and ends with status 1 at the first wrong result.
//
//   pieces SEED    Prints pk, sk, ct and ss, made with pieces whose sizes follow from SEED.
//   whole          Prints pk and sk from crypto_kem_keypair.
//   flash ADDRESS  Prints ct and ss from crypto_kem_enc, for the key at that address.
//   misuse         Breaks each rule of the states.
//   padding        Sets a padding bit in keys of mceliece6960119.

#include <pqvp/hints.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include HEADER
#include "firmware/crypto/symmetric/ctr_drbg.h"

#define JOIN(a, b) a##b
#define JOIN_EXPANDED(a, b) JOIN(a, b)
#define KEM(name) JOIN_EXPANDED(PREFIX, name)
#define SIZE(name) JOIN_EXPANDED(SIZES, name)

#define REQUIRE(condition) require(condition, __LINE__)

enum { KEY_BYTES = SIZE(PUBLICKEYBYTES), LONGEST_PIECE = 8192, FILLER = 0xa5 };

static KEM(keypair_state) keypair;
static KEM(enc_state) encaps;
static uint8_t pk[KEY_BYTES + 1], sk[SIZE(SECRETKEYBYTES)];
static uint8_t ct[SIZE(CIPHERTEXTBYTES)], ss[SIZE(BYTES)];
static struct ctr_drbg drbg;
static bool has_randomness = true;

int pqvp_randombytes(uint8_t* out, size_t bytes) {
  ctr_drbg_read(&drbg, out, bytes);
  return has_randomness ? 0 : 1;
}

static void require(bool condition, int line) {
  if (condition) return;
  fprintf(stderr, "wrong result in line %d\n", line);
  exit(EXIT_FAILURE);
}

static bool is_zero(const void* start, size_t bytes) {
  for (const uint8_t* next = start; bytes > 0; --bytes) {
    if (*next++ != 0) return false;
  }
  return true;
}

static void print(const uint8_t* bytes, size_t size) {
  PQVP_PUBLIC(bytes, size);
  for (size_t i = 0; i < size; ++i) putchar(bytes[i]);
}

// A quarter of the sizes are 0 or 1.
static size_t draw_size(size_t left) {
  static const size_t limits[] = {2, 80, 1500, LONGEST_PIECE};
  const size_t limit = limits[rand() % 4];
  const size_t size = (size_t)rand() % limit;
  return size < left ? size : left;
}

static void exchange_in_pieces(void) {
  REQUIRE(KEM(keypair_start)(&keypair, sk) == 0);
  for (size_t done = 0, bytes; done < KEY_BYTES; done += bytes) {
    bytes = draw_size(KEY_BYTES - done);
    pk[done + bytes] = FILLER;
    REQUIRE(KEM(keypair_read)(&keypair, pk + done, bytes) == 0);
    REQUIRE(pk[done + bytes] == FILLER);
  }
  REQUIRE(KEM(keypair_read)(&keypair, NULL, 0) == 0);
  REQUIRE(KEM(keypair_finish)(&keypair) == 0 && is_zero(&keypair, sizeof keypair));
  REQUIRE(KEM(keypair_finish)(&keypair) == PQVP_KEM_MISUSED);

  // Each piece is a copy, so that a read beyond it does not find the key.
  REQUIRE(KEM(enc_start)(&encaps) == 0);
  for (size_t done = 0, bytes; done < KEY_BYTES; done += bytes) {
    static uint8_t buffer[LONGEST_PIECE + 8];
    uint8_t* piece = buffer + 4 + rand() % 4;
    bytes = draw_size(KEY_BYTES - done);
    memcpy(piece, pk + done, bytes);
    REQUIRE(KEM(enc_update)(&encaps, piece, bytes) == 0);
  }
  REQUIRE(KEM(enc_update)(&encaps, NULL, 0) == 0);
  REQUIRE(KEM(enc_finish)(ct, ss, &encaps) == 0 && is_zero(&encaps, sizeof encaps));
  print(pk, KEY_BYTES);
  print(sk, sizeof sk);
  print(ct, sizeof ct);
  print(ss, sizeof ss);
}

static void require_no_ciphertext(void) {
  memset(ct, FILLER, sizeof ct);
  memset(ss, FILLER, sizeof ss);
  REQUIRE(KEM(enc_finish)(ct, ss, &encaps) == PQVP_KEM_MISUSED);
  REQUIRE(is_zero(ct, sizeof ct) && is_zero(ss, sizeof ss) && is_zero(&encaps, sizeof encaps));
}

static void start_and_update(size_t bytes) {
  REQUIRE(KEM(enc_start)(&encaps) == 0 && KEM(enc_update)(&encaps, pk, bytes) == 0);
}

static void misuse_encaps(void) {
  memset(&encaps, FILLER, sizeof encaps);
  REQUIRE(KEM(enc_update)(&encaps, pk, 1) == PQVP_KEM_MISUSED);

  start_and_update(KEY_BYTES - 1);
  require_no_ciphertext();

  const size_t excesses[] = {1, SIZE_MAX};
  for (size_t i = 0; i < 2; ++i) {
    start_and_update(KEY_BYTES);
    REQUIRE(KEM(enc_update)(&encaps, pk, excesses[i]) == PQVP_KEM_MISUSED);
    REQUIRE(is_zero(&encaps, sizeof encaps));
    require_no_ciphertext();
  }

  start_and_update(KEY_BYTES);
  REQUIRE(KEM(enc_finish)(ct, ss, &encaps) == 0);
  require_no_ciphertext();
}

static void misuse_keypair(void) {
  REQUIRE(KEM(keypair_start)(&keypair, sk) == 0 && KEM(keypair_read)(&keypair, pk, 1000) == 0);
  REQUIRE(KEM(keypair_read)(&keypair, pk, KEY_BYTES - 999) == PQVP_KEM_MISUSED);
  REQUIRE(is_zero(pk, KEY_BYTES) && is_zero(&keypair, sizeof keypair));
  REQUIRE(KEM(keypair_read)(&keypair, pk, 1) == PQVP_KEM_MISUSED);

  REQUIRE(KEM(keypair_start)(&keypair, sk) == 0);
  REQUIRE(KEM(keypair_finish)(&keypair) == PQVP_KEM_MISUSED && is_zero(&keypair, sizeof keypair));
}

static void start_without_randomness(void) {
  has_randomness = false;
  memset(&keypair, FILLER, sizeof keypair);
  REQUIRE(KEM(keypair_start)(&keypair, sk) == PQVP_KEM_NO_RANDOMNESS);
  REQUIRE(is_zero(sk, sizeof sk) && is_zero(&keypair, sizeof keypair));
  memset(&encaps, FILLER, sizeof encaps);
  REQUIRE(KEM(enc_start)(&encaps) == PQVP_KEM_NO_RANDOMNESS && is_zero(&encaps, sizeof encaps));
  require_no_ciphertext();
}

// The bad byte comes first in a piece, last, and in the middle.
static void set_padding_bits(void) {
  enum { ROW_BYTES = 677 };
  const size_t cases[][2] = {
      {ROW_BYTES - 1, ROW_BYTES - 1}, {KEY_BYTES - 1, 5}, {6 * ROW_BYTES - 1, 0}};
  for (size_t i = 0; i < 3; ++i) {
    const size_t bad = cases[i][0], split = cases[i][1];
    pk[bad] = (uint8_t)(0x20 << i);
    start_and_update(split);
    REQUIRE(KEM(enc_update)(&encaps, pk + split, KEY_BYTES - split) == PQVP_KEM_MALFORMED);
    REQUIRE(is_zero(&encaps, sizeof encaps));
    require_no_ciphertext();
    pk[bad] = 0x1f;
  }
  start_and_update(KEY_BYTES);
}

// Not inlined, so that the seed does not add to the stack of an operation.
static __attribute__((noinline)) void seed_count_zero(void) {
  uint8_t seed[48];
  for (size_t i = 0; i < sizeof seed; ++i) seed[i] = (uint8_t)i;
  ctr_drbg_seed(&drbg, seed);
  ctr_drbg_read(&drbg, seed, sizeof seed);
  ctr_drbg_seed(&drbg, seed);
}

int main(int argc, char** argv) {
  REQUIRE(argc >= 2);
  const uintptr_t number = argc > 2 ? strtoul(argv[2], NULL, 0) : 0;
  seed_count_zero();
  if (strcmp(argv[1], "pieces") == 0) {
    srand(number);
    exchange_in_pieces();
  } else if (strcmp(argv[1], "whole") == 0) {
    REQUIRE(KEM(crypto_kem_keypair)(pk, sk) == 0);
    print(pk, KEY_BYTES);
    print(sk, sizeof sk);
  } else if (strcmp(argv[1], "flash") == 0) {
    ctr_drbg_read(&drbg, sk, 32);  // As the key pair did.
    REQUIRE(KEM(crypto_kem_enc)(ct, ss, (const uint8_t*)number) == 0);
    print(ct, sizeof ct);
    print(ss, sizeof ss);
  } else if (strcmp(argv[1], "misuse") == 0) {
    misuse_encaps();
    misuse_keypair();
    start_without_randomness();
  } else {
    REQUIRE(strcmp(argv[1], "padding") == 0);
    set_padding_bits();
  }
  return 0;
}
