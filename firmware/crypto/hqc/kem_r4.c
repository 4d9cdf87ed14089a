// HQC, round 4 (2023-04-30): HQC-128, HQC-192 and HQC-256.

#include <string.h>

#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/hqc/hooks.h"
#include "firmware/crypto/random.h"
#include "firmware/crypto/scheme.h"

enum { SEED_BYTES = 40, SHARED_SECRET_BYTES = 64 };

// The last byte of each hash input.
enum { DOMAIN_GENERATOR = 1, DOMAIN_STREAM = 2, DOMAIN_THETA = 3, DOMAIN_SHARED_SECRET = 4 };

struct public_key {
  uint8_t seed[SEED_BYTES];
  uint8_t s[HQC_RING_BYTES];
};

struct secret_key {
  uint8_t seed[SEED_BYTES];
  uint8_t rejection_secret[HQC_MESSAGE_BYTES];
  struct public_key public_key;
};

const struct kem_description kem = {
    .name = KEM_NAME,
    .public_key_bytes = sizeof(struct public_key),
    .secret_key_bytes = sizeof(struct secret_key),
    .ciphertext_bytes = sizeof(struct hqc_ciphertext),
    .shared_secret_bytes = SHARED_SECRET_BYTES,
};

#ifndef KEM_PREFIX  // Only the images have a test generator.
static struct sponge generator;

void test_generator_seed(const uint8_t seed[TEST_SEED_BYTES]) {
  hqc_stream_start(&generator, seed, TEST_SEED_BYTES, DOMAIN_GENERATOR);
}

void test_generator_read(uint8_t* out, size_t bytes) { sponge_squeeze(&generator, out, bytes); }
#endif

static void sample_key(struct hqc_sparse* x, struct hqc_sparse* y, const struct secret_key* key) {
  PQVP_REGION_BEGIN("sample_key");
  struct sponge stream;
  hqc_stream_start(&stream, key->seed, SEED_BYTES, DOMAIN_STREAM);
  hqc_sample_by_remainder(x, &stream, HQC_KEY_WEIGHT);
  hqc_sample_by_remainder(y, &stream, HQC_KEY_WEIGHT);
  PQVP_REGION_END();
}

static void sample_noise(struct hqc_noise* noise, const uint8_t theta[SEED_BYTES]) {
  PQVP_REGION_BEGIN("sample_noise");
  struct sponge stream;
  hqc_stream_start(&stream, theta, SEED_BYTES, DOMAIN_STREAM);
  hqc_sample_by_remainder(&noise->r1, &stream, HQC_NOISE_WEIGHT);
  hqc_sample_by_remainder(&noise->r2, &stream, HQC_NOISE_WEIGHT);
  hqc_sample_by_remainder(&noise->e, &stream, HQC_NOISE_WEIGHT);
  PQVP_REGION_END();
}

static void hash_theta(uint8_t theta[SEED_BYTES], const uint8_t* message,
                       const struct public_key* key, const uint8_t* salt) {
  PQVP_REGION_BEGIN("hash");
  struct sponge shake;
  shake256_start(&shake);
  sponge_absorb(&shake, message, HQC_MESSAGE_BYTES);
  sponge_absorb(&shake, (const uint8_t*)key, sizeof *key);
  sponge_absorb(&shake, salt, HQC_SALT_BYTES);
  sponge_absorb_byte(&shake, DOMAIN_THETA);
  sponge_finish(&shake);
  sponge_squeeze(&shake, theta, SEED_BYTES);
  PQVP_REGION_END();
}

static void hash_shared_secret(uint8_t* shared_secret, const uint8_t* message,
                               const struct hqc_ciphertext* ciphertext) {
  PQVP_REGION_BEGIN("hash");
  struct sponge shake;
  shake256_start(&shake);
  sponge_absorb(&shake, message, HQC_MESSAGE_BYTES);
  sponge_absorb(&shake, ciphertext->u, sizeof ciphertext->u);
  sponge_absorb(&shake, ciphertext->v, sizeof ciphertext->v);
  sponge_absorb_byte(&shake, DOMAIN_SHARED_SECRET);
  sponge_finish(&shake);
  sponge_squeeze(&shake, shared_secret, SHARED_SECRET_BYTES);
  PQVP_REGION_END();
}

static inline __attribute__((always_inline)) void prepare_encryption(struct hqc_noise* noise,
                                                                     struct hqc_dense* h,
                                                                     const uint8_t* message,
                                                                     const struct public_key* key,
                                                                     const uint8_t* salt) {
  uint8_t theta[SEED_BYTES];
  hash_theta(theta, message, key, salt);
  sample_noise(noise, theta);
  hqc_sample_h(h, key->seed, SEED_BYTES, DOMAIN_STREAM);
}

// Completes a ciphertext whose salt is set.
static void encrypt(struct hqc_ciphertext* ciphertext, const uint8_t* message,
                    const struct public_key* key) {
  struct hqc_noise noise;
  struct hqc_dense h;
  prepare_encryption(&noise, &h, message, key, ciphertext->salt);
  hqc_pke_encrypt(ciphertext, message, &h, key->s, &noise);
}

#ifdef KEM_SMALL
// Not inlined, so that its frame is not on the stack during decryption.
static __attribute__((noinline)) uint32_t encrypts_to(const struct hqc_ciphertext* ciphertext,
                                                      const uint8_t* message,
                                                      const struct public_key* key) {
  struct hqc_noise noise;
  struct hqc_dense h;
  prepare_encryption(&noise, &h, message, key, ciphertext->salt);
  return hqc_pke_encrypts_to(ciphertext, message, &h, key->s, &noise);
}
#endif

enum kem_result scheme_keypair(uint8_t* public_key, uint8_t* secret_key) {
  OPERATION_BEGIN("keypair");
  struct secret_key* key = (struct secret_key*)secret_key;
  if (!draw_random(key->seed, SEED_BYTES) ||
      !draw_random(key->rejection_secret, HQC_MESSAGE_BYTES) ||
      !draw_random(key->public_key.seed, SEED_BYTES))
    return KEM_NO_RANDOMNESS;

  struct hqc_sparse x;
  struct hqc_sparse y;
  struct hqc_dense h;
  sample_key(&x, &y, key);
  hqc_sample_h(&h, key->public_key.seed, SEED_BYTES, DOMAIN_STREAM);
  hqc_pke_public_key(key->public_key.s, &h, &x, &y);

  PQVP_PUBLIC(&key->public_key, sizeof key->public_key);  // The public key is no secret.
  memcpy(public_key, &key->public_key, sizeof key->public_key);
  OPERATION_END();
  return KEM_DONE;
}

enum kem_result scheme_encaps(uint8_t* ciphertext, uint8_t* shared_secret,
                              const uint8_t* public_key) {
  OPERATION_BEGIN("encaps");
  struct hqc_ciphertext* sent = (struct hqc_ciphertext*)ciphertext;
  uint8_t message[HQC_MESSAGE_BYTES];
  if (!draw_random(message, sizeof message) || !draw_random(sent->salt, sizeof sent->salt))
    return KEM_NO_RANDOMNESS;

  encrypt(sent, message, (const struct public_key*)public_key);
  PQVP_PUBLIC(sent, sizeof *sent);  // The ciphertext is no secret.
  hash_shared_secret(shared_secret, message, sent);
  OPERATION_END();
  return KEM_DONE;
}

enum kem_result scheme_decaps(uint8_t* shared_secret, const uint8_t* ciphertext,
                              const uint8_t* secret_key) {
  OPERATION_BEGIN("decaps");
  const struct secret_key* key = (const struct secret_key*)secret_key;
  const struct hqc_ciphertext* received = (const struct hqc_ciphertext*)ciphertext;
  PQVP_SECRET(key->seed, sizeof key->seed);
  PQVP_SECRET(key->rejection_secret, sizeof key->rejection_secret);

  struct hqc_sparse x;
  struct hqc_sparse y;
  uint8_t message[HQC_MESSAGE_BYTES];
  sample_key(&x, &y, key);
  hqc_pke_decrypt(message, received, &y);

#ifdef KEM_SMALL
  const uint32_t accepted = encrypts_to(received, message, &key->public_key);
#else
  struct hqc_ciphertext expected;
  memcpy(expected.salt, received->salt, sizeof expected.salt);
  encrypt(&expected, message, &key->public_key);
  const uint32_t accepted =
      mask_if_bytes_equal(ciphertext, (const uint8_t*)&expected, sizeof expected);
#endif
  choose_bytes(message, accepted, message, key->rejection_secret, sizeof message);
  hash_shared_secret(shared_secret, message, received);
  OPERATION_END();
  return KEM_DONE;
}
