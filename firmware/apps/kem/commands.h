#pragma once

// What the commands share, whether the public key is whole or in pieces. It is a header so that the
// baseline's main program stays one unit, on whose addresses the published cache misses depend.

#include <inttypes.h>
#include <pqvp/hints.h>
#include <stdio.h>
#include <string.h>

#include "firmware/apps/kem/arguments.h"
#include "firmware/apps/kem/files.h"
#include "firmware/apps/kem/randomness.h"
#include "firmware/crypto/kem.h"
#include "firmware/crypto/random.h"

enum status { SUCCESS = 0, KEM_FAILED = 1, BAD_ARGUMENT_OR_FILE = 2 };

// The four values of an exchange. Their paths are unset.
struct exchange {
  struct file public_key;
  struct file secret_key;
  struct file ciphertext;
  struct file shared_secret;
};

static __attribute__((unused)) struct file at_path(struct file file, const char* path) {
  file.path = path;
  return file;
}

static __attribute__((unused)) void seed_generator(const struct arguments* arguments) {
  if (arguments->has_seed) {
    test_generator_seed(arguments->seed);
    return;
  }
#ifdef KEM_DRAWS_FROM_TRNG
  draw_from_trng();
#else
  fputs("warning: without --seed, the published seed of count 0 is used; such keys are for tests\n",
        stderr);
  uint8_t seed[TEST_SEED_BYTES];
  test_seed_of_count(seed, 0);
  test_generator_seed(seed);
#endif
}

static __attribute__((unused)) enum status refuse_padding(const struct file* file) {
  fprintf(stderr, "error: '%s' is not a %s of %s: its padding bits are not zero\n", file->path,
          file->content, kem.name);
  return KEM_FAILED;
}

static inline void print_hex(const uint8_t* bytes, size_t size) {
  static const char digits[] = "0123456789ABCDEF";
  for (size_t i = 0; i < size; ++i) {
    putchar(digits[bytes[i] >> 4]);
    putchar(digits[bytes[i] & 0xf]);
  }
}

static __attribute__((unused)) void print_field(const char* name, const uint8_t* bytes,
                                                size_t size) {
  PQVP_PUBLIC(bytes, size);  // A known-answer record is published whole, secrets and all.
  printf("%s = ", name);
  print_hex(bytes, size);
  putchar('\n');
}

// These print what comes before and after a record's public key.

static inline void start_record(uint32_t count, const uint8_t seed[TEST_SEED_BYTES]) {
  printf("count = %" PRIu32 "\n", count);
  print_field("seed", seed, TEST_SEED_BYTES);
}

static inline enum status finish_record(const uint8_t* secret_key, const uint8_t* ciphertext,
                                        const uint8_t* sent, const uint8_t* received,
                                        bool well_formed) {
  print_field("sk", secret_key, kem.secret_key_bytes);
  print_field("ct", ciphertext, kem.ciphertext_bytes);
  print_field("ss", sent, kem.shared_secret_bytes);

  PQVP_PUBLIC(received, kem.shared_secret_bytes);  // It should equal the secret just printed.
  if (well_formed && memcmp(sent, received, kem.shared_secret_bytes) == 0) return SUCCESS;
  fputs("error: decapsulation disagrees with encapsulation\n", stderr);
  return KEM_FAILED;
}
