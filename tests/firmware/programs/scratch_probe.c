// Calls each operation on named buffers, and prints what it returns and whether its outputs are all
// zero. With an argument, it instead makes keys while Mckeycutter is taken.

#include <pqvp/hints.h>
#include <pqvp/mckeycutter.h>
#include <stdio.h>
#include <string.h>

#include "firmware/crypto/kem.h"
#include "firmware/crypto/library/api.h"
#include "firmware/crypto/random.h"

static uint8_t public_key[261120], secret_key[19888], ciphertext[9752], sent[64], received[64];

static bool is_zero(const uint8_t* bytes, size_t size) {
  uint8_t any = 0;
  for (size_t i = 0; i < size; ++i) any |= bytes[i];
  return any == 0;
}

static void report(int status, const uint8_t* first, size_t first_bytes, const uint8_t* second,
                   size_t second_bytes) {
  const bool cleared = status != 0 && is_zero(first, first_bytes) && is_zero(second, second_bytes);
  printf("%d%s\n", status, cleared ? " cleared" : "");
}

static void make_keys(void) {
  memset(public_key, 0xff, kem.public_key_bytes);
  memset(secret_key, 0xff, kem.secret_key_bytes);
  report(crypto_kem_keypair(public_key, secret_key), public_key, kem.public_key_bytes, secret_key,
         kem.secret_key_bytes);
}

static void exchange(void) {
  const size_t secret_bytes = kem.shared_secret_bytes;
  memset(ciphertext, 0xff, kem.ciphertext_bytes);
  memset(sent, 0xff, secret_bytes);
  memset(received, 0xff, secret_bytes);
  make_keys();
  report(crypto_kem_enc(ciphertext, sent, public_key), ciphertext, kem.ciphertext_bytes, sent,
         secret_bytes);
  report(crypto_kem_dec(received, ciphertext, secret_key), received, secret_bytes, NULL, 0);
  PQVP_PUBLIC(sent, secret_bytes);
  PQVP_PUBLIC(received, secret_bytes);
  puts(memcmp(sent, received, secret_bytes) == 0 ? "same" : "different");
}

static void ignore(struct mckeycutter_result result, void* context) {
  (void)result;
  (void)context;
}

// The driver refuses other jobs until this one's interrupt is served.
static void take_mckeycutter(void) {
  static uint32_t words[4];
  const struct mckeycutter_job job = mckeycutter_sort_job(words, words, 4, 2);
  mckeycutter_start_with_handler(&job, ignore, NULL);
}

int main(int argc, char** argv) {
  (void)argv;
  uint8_t seed[TEST_SEED_BYTES];
  test_seed_of_count(seed, 0);
  test_generator_seed(seed);
  if (argc < 2) {
    exchange();
    return 0;
  }

  take_mckeycutter();
  make_keys();
  mckeycutter_serve_interrupt();
  make_keys();
  take_mckeycutter();
  kem_keypair(public_key, secret_key);  // As an image calls it, which ends the program.
  return 0;
}
