// HQC as designed on 2025-08-22, with the sampling of the designers' software since 2026-02-10:
// HQC-1, HQC-3 and HQC-5.

#include <string.h>

#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/hqc/hooks.h"
#include "firmware/crypto/random.h"
#include "firmware/crypto/scheme.h"

enum { SEED_BYTES = 32, KEY_DIGEST_BYTES = 32, SHARED_SECRET_BYTES = 32 };

// The last byte of each input to SHAKE256, and of each input to SHA-3.
enum { DOMAIN_GENERATOR = 0, DOMAIN_STREAM = 1 };
enum { DOMAIN_MESSAGE = 0, DOMAIN_PUBLIC_KEY = 1, DOMAIN_SEEDS = 2, DOMAIN_REJECTION = 3 };

struct public_key {
  uint8_t seed[SEED_BYTES];
  uint8_t s[HQC_RING_BYTES];
};

struct secret_key {
  struct public_key public_key;
  uint8_t seed[SEED_BYTES];
  uint8_t rejection_secret[HQC_MESSAGE_BYTES];
  uint8_t master_seed[SEED_BYTES];  // All of the above follows from it.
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

static void finish_in_domain(struct sponge* hash, uint8_t domain) {
  sponge_absorb_byte(hash, domain);
  sponge_finish(hash);
}

static void expand_master_seed(struct secret_key* key) {
  PQVP_REGION_BEGIN("hash");
  struct sponge sponge;
  uint8_t pke_seed[SEED_BYTES];
  hqc_stream_start(&sponge, key->master_seed, SEED_BYTES, DOMAIN_STREAM);
  sponge_squeeze(&sponge, pke_seed, SEED_BYTES);
  sponge_squeeze(&sponge, key->rejection_secret, HQC_MESSAGE_BYTES);

  sha3_512_start(&sponge);
  sponge_absorb(&sponge, pke_seed, SEED_BYTES);
  finish_in_domain(&sponge, DOMAIN_SEEDS);
  sponge_squeeze(&sponge, key->seed, SEED_BYTES);
  sponge_squeeze(&sponge, key->public_key.seed, SEED_BYTES);
  PQVP_REGION_END();
}

// `x` is NULL in decapsulation, which needs only y.
static void sample_key(struct hqc_sparse* x, struct hqc_sparse* y, const struct secret_key* key) {
  PQVP_REGION_BEGIN("sample_key");
  struct sponge stream;
  hqc_stream_start(&stream, key->seed, SEED_BYTES, DOMAIN_STREAM);
  hqc_sample_by_rejection(y, &stream, HQC_KEY_WEIGHT);
  if (x != NULL) hqc_sample_by_rejection(x, &stream, HQC_KEY_WEIGHT);
  PQVP_REGION_END();
}

static void sample_noise(struct hqc_noise* noise, const uint8_t theta[SEED_BYTES]) {
  PQVP_REGION_BEGIN("sample_noise");
  struct sponge stream;
  hqc_stream_start(&stream, theta, SEED_BYTES, DOMAIN_STREAM);
  hqc_sample_by_scaling(&noise->r2, &stream, HQC_NOISE_WEIGHT);
  hqc_sample_by_scaling(&noise->e, &stream, HQC_NOISE_WEIGHT);
  hqc_sample_by_scaling(&noise->r1, &stream, HQC_NOISE_WEIGHT);
  PQVP_REGION_END();
}

static void hash_public_key(uint8_t key_digest[KEY_DIGEST_BYTES], const struct public_key* key) {
  PQVP_REGION_BEGIN("hash");
  struct sponge hash;
  sha3_256_start(&hash);
  sponge_absorb(&hash, (const uint8_t*)key, sizeof *key);
  finish_in_domain(&hash, DOMAIN_PUBLIC_KEY);
  sponge_squeeze(&hash, key_digest, KEY_DIGEST_BYTES);
  PQVP_REGION_END();
}

static void hash_message(uint8_t* shared_secret, uint8_t theta[SEED_BYTES],
                         const uint8_t* key_digest, const uint8_t* message, const uint8_t* salt) {
  PQVP_REGION_BEGIN("hash");
  struct sponge hash;
  sha3_512_start(&hash);
  sponge_absorb(&hash, key_digest, KEY_DIGEST_BYTES);
  sponge_absorb(&hash, message, HQC_MESSAGE_BYTES);
  sponge_absorb(&hash, salt, HQC_SALT_BYTES);
  finish_in_domain(&hash, DOMAIN_MESSAGE);
  sponge_squeeze(&hash, shared_secret, SHARED_SECRET_BYTES);
  sponge_squeeze(&hash, theta, SEED_BYTES);
  PQVP_REGION_END();
}

static void hash_rejection(uint8_t* shared_secret, const uint8_t* key_digest,
                           const struct secret_key* key, const uint8_t* ciphertext) {
  PQVP_REGION_BEGIN("hash");
  struct sponge hash;
  sha3_256_start(&hash);
  sponge_absorb(&hash, key_digest, KEY_DIGEST_BYTES);
  sponge_absorb(&hash, key->rejection_secret, HQC_MESSAGE_BYTES);
  sponge_absorb(&hash, ciphertext, sizeof(struct hqc_ciphertext));
  finish_in_domain(&hash, DOMAIN_REJECTION);
  sponge_squeeze(&hash, shared_secret, SHARED_SECRET_BYTES);
  PQVP_REGION_END();
}

static inline __attribute__((always_inline)) void prepare_encryption(
    struct hqc_noise* noise, struct hqc_dense* h, uint8_t* shared_secret, const uint8_t* message,
    const struct public_key* key, const uint8_t* key_digest, const uint8_t* salt) {
  uint8_t theta[SEED_BYTES];
  hash_message(shared_secret, theta, key_digest, message, salt);
  sample_noise(noise, theta);
  hqc_sample_h(h, key->seed, SEED_BYTES, DOMAIN_STREAM);
}

// Completes a ciphertext whose salt is set.
static void encrypt(struct hqc_ciphertext* ciphertext, uint8_t* shared_secret,
                    const uint8_t* message, const struct public_key* key,
                    const uint8_t* key_digest) {
  struct hqc_noise noise;
  struct hqc_dense h;
  prepare_encryption(&noise, &h, shared_secret, message, key, key_digest, ciphertext->salt);
  hqc_pke_encrypt(ciphertext, message, &h, key->s, &noise);
}

#ifdef KEM_SMALL
// Not inlined, so that its frame is not on the stack during decryption.
static __attribute__((noinline)) uint32_t encrypts_to(const struct hqc_ciphertext* ciphertext,
                                                      uint8_t* shared_secret,
                                                      const uint8_t* message,
                                                      const struct public_key* key,
                                                      const uint8_t* key_digest) {
  struct hqc_noise noise;
  struct hqc_dense h;
  prepare_encryption(&noise, &h, shared_secret, message, key, key_digest, ciphertext->salt);
  return hqc_pke_encrypts_to(ciphertext, message, &h, key->s, &noise);
}
#endif

enum kem_result scheme_keypair(uint8_t* public_key, uint8_t* secret_key) {
  OPERATION_BEGIN("keypair");
  struct secret_key* key = (struct secret_key*)secret_key;
  if (!draw_random(key->master_seed, SEED_BYTES)) return KEM_NO_RANDOMNESS;
  expand_master_seed(key);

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
  const struct public_key* key = (const struct public_key*)public_key;
  struct hqc_ciphertext* sent = (struct hqc_ciphertext*)ciphertext;
  uint8_t message[HQC_MESSAGE_BYTES];
  if (!draw_random(message, sizeof message) || !draw_random(sent->salt, sizeof sent->salt))
    return KEM_NO_RANDOMNESS;

  uint8_t key_digest[KEY_DIGEST_BYTES];
  hash_public_key(key_digest, key);
  encrypt(sent, shared_secret, message, key, key_digest);
  PQVP_PUBLIC(sent, sizeof *sent);  // The ciphertext is no secret.
  OPERATION_END();
  return KEM_DONE;
}

enum kem_result scheme_decaps(uint8_t* shared_secret, const uint8_t* ciphertext,
                              const uint8_t* secret_key) {
  OPERATION_BEGIN("decaps");
  const struct secret_key* key = (const struct secret_key*)secret_key;
  const struct hqc_ciphertext* received = (const struct hqc_ciphertext*)ciphertext;
  PQVP_SECRET(secret_key + sizeof key->public_key, sizeof *key - sizeof key->public_key);

  struct hqc_sparse y;
  uint8_t message[HQC_MESSAGE_BYTES];
  sample_key(NULL, &y, key);
  hqc_pke_decrypt(message, received, &y);

  uint8_t key_digest[KEY_DIGEST_BYTES];
  uint8_t if_accepted[SHARED_SECRET_BYTES];
  uint8_t if_rejected[SHARED_SECRET_BYTES];
  hash_public_key(key_digest, &key->public_key);
#ifdef KEM_SMALL
  const uint32_t accepted =
      encrypts_to(received, if_accepted, message, &key->public_key, key_digest);
  hash_rejection(if_rejected, key_digest, key, ciphertext);
#else
  struct hqc_ciphertext expected;
  memcpy(expected.salt, received->salt, sizeof expected.salt);
  encrypt(&expected, if_accepted, message, &key->public_key, key_digest);
  hash_rejection(if_rejected, key_digest, key, ciphertext);
  const uint32_t accepted =
      mask_if_bytes_equal(ciphertext, (const uint8_t*)&expected, sizeof expected);
#endif
  choose_bytes(shared_secret, accepted, if_accepted, if_rejected, SHARED_SECRET_BYTES);
  OPERATION_END();
  return KEM_DONE;
}
