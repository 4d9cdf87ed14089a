// FrodoKEM, and eFrodoKEM, which is the scheme of round 3. The build defines FRODO_EPHEMERAL as 0
// or 1.

#include "firmware/crypto/frodo/hooks.h"
#include "firmware/crypto/random.h"
#include "firmware/crypto/scheme.h"
#include "firmware/crypto/symmetric/sha3.h"
#include "firmware/crypto/words.h"

enum {
  SALT_BYTES = FRODO_EPHEMERAL ? 0 : 2 * FRODO_SECRET_BYTES,
  NOISE_SEED_BYTES = (FRODO_EPHEMERAL ? 1 : 2) * FRODO_SECRET_BYTES,
  SALT_OFFSET = sizeof(struct frodo_ciphertext),
  CIPHERTEXT_BYTES = SALT_OFFSET + SALT_BYTES,
};

struct secret_key {
  uint8_t rejection_secret[FRODO_SECRET_BYTES];
  struct frodo_public_key public_key;
  struct frodo_secret_matrix matrix;
  uint8_t key_digest[FRODO_SECRET_BYTES];
};

// The values that are derived from a message by hashing.
struct derived {
  uint8_t noise_seed[NOISE_SEED_BYTES];
  uint8_t secret[FRODO_SECRET_BYTES];
};

const struct kem_description kem = {
    .name = KEM_NAME,
    .public_key_bytes = sizeof(struct frodo_public_key),
    .secret_key_bytes = sizeof(struct secret_key),
    .ciphertext_bytes = CIPHERTEXT_BYTES,
    .shared_secret_bytes = FRODO_SECRET_BYTES,
};

// Hashes `head` followed by `tail`.
static void hash(void* out, size_t out_bytes, const void* head, size_t head_bytes, const void* tail,
                 size_t tail_bytes) {
  PQVP_REGION_BEGIN("hash");
  struct sponge shake;
  FRODO_HASH_START(&shake);
  sponge_absorb(&shake, head, head_bytes);
  sponge_absorb(&shake, tail, tail_bytes);
  sponge_finish(&shake);
  sponge_squeeze(&shake, out, out_bytes);
  PQVP_REGION_END();
}

static void hash_public_key(uint8_t* key_digest, const struct frodo_public_key* key) {
  hash(key_digest, FRODO_SECRET_BYTES, key, sizeof *key, NULL, 0);
}

static void hash_shared_secret(uint8_t* shared_secret, const uint8_t* ciphertext,
                               const uint8_t* secret) {
  hash(shared_secret, FRODO_SECRET_BYTES, ciphertext, CIPHERTEXT_BYTES, secret, FRODO_SECRET_BYTES);
}

// `salted_message` is the message followed by the salt.
static inline __attribute__((always_inline)) void derive(struct derived* derived,
                                                         const uint8_t* salted_message,
                                                         const uint8_t* key_digest) {
  hash(derived, sizeof *derived, key_digest, FRODO_SECRET_BYTES, salted_message,
       FRODO_SECRET_BYTES + SALT_BYTES);
}

static struct derived encrypt(struct frodo_ciphertext* ciphertext, const uint8_t* salted_message,
                              const struct frodo_public_key* key, const uint8_t* key_digest) {
  struct derived derived;
  derive(&derived, salted_message, key_digest);
  frodo_pke_encrypt(ciphertext, salted_message, key, derived.noise_seed, NOISE_SEED_BYTES);
  return derived;
}

enum kem_result scheme_keypair(uint8_t* public_key, uint8_t* secret_key) {
  OPERATION_BEGIN("keypair");
  struct secret_key* key = (struct secret_key*)secret_key;
  struct {
    uint8_t rejection_secret[FRODO_SECRET_BYTES];
    uint8_t noise_seed[NOISE_SEED_BYTES];
    uint8_t z[FRODO_SEED_A_BYTES];
  } drawn;
  if (!draw_random((uint8_t*)&drawn, sizeof drawn)) return KEM_NO_RANDOMNESS;
  memcpy(key->rejection_secret, drawn.rejection_secret, FRODO_SECRET_BYTES);

  hash(key->public_key.seed_a, FRODO_SEED_A_BYTES, drawn.z, sizeof drawn.z, NULL, 0);
  PQVP_PUBLIC(key->public_key.seed_a, FRODO_SEED_A_BYTES);  // It is part of the public key.
  frodo_pke_keypair(&key->public_key, &key->matrix, drawn.noise_seed, NOISE_SEED_BYTES);
  PQVP_PUBLIC(&key->public_key, sizeof key->public_key);  // The public key is no secret.

  hash_public_key(key->key_digest, &key->public_key);
  copy_by_words(public_key, (const uint8_t*)&key->public_key, sizeof key->public_key);
  OPERATION_END();
  return KEM_DONE;
}

enum kem_result scheme_encaps(uint8_t* ciphertext, uint8_t* shared_secret,
                              const uint8_t* public_key) {
  OPERATION_BEGIN("encaps");
  const struct frodo_public_key* key = (const struct frodo_public_key*)public_key;
  uint8_t salted_message[FRODO_SECRET_BYTES + SALT_BYTES];
  if (!draw_random(salted_message, sizeof salted_message)) return KEM_NO_RANDOMNESS;

  uint8_t key_digest[FRODO_SECRET_BYTES];
  hash_public_key(key_digest, key);
  const struct derived derived =
      encrypt((struct frodo_ciphertext*)ciphertext, salted_message, key, key_digest);
  memcpy(ciphertext + SALT_OFFSET, salted_message + FRODO_SECRET_BYTES, SALT_BYTES);
  PQVP_PUBLIC(ciphertext, CIPHERTEXT_BYTES);  // The ciphertext is no secret.
  hash_shared_secret(shared_secret, ciphertext, derived.secret);
  OPERATION_END();
  return KEM_DONE;
}

enum kem_result scheme_decaps(uint8_t* shared_secret, const uint8_t* ciphertext,
                              const uint8_t* secret_key) {
  OPERATION_BEGIN("decaps");
  const struct secret_key* key = (const struct secret_key*)secret_key;
  PQVP_SECRET(key->rejection_secret, sizeof key->rejection_secret);
  PQVP_SECRET(&key->matrix, sizeof key->matrix);

  uint8_t salted_message[FRODO_SECRET_BYTES + SALT_BYTES];
  frodo_pke_decrypt(salted_message, (const struct frodo_ciphertext*)ciphertext, &key->matrix);
  memcpy(salted_message + FRODO_SECRET_BYTES, ciphertext + SALT_OFFSET, SALT_BYTES);

#ifdef KEM_SMALL
  struct derived derived;
  derive(&derived, salted_message, key->key_digest);
  const uint32_t accepted =
      frodo_pke_encrypts_to((const struct frodo_ciphertext*)ciphertext, salted_message,
                            &key->public_key, derived.noise_seed, NOISE_SEED_BYTES);
#else
  struct frodo_ciphertext expected;
  struct derived derived = encrypt(&expected, salted_message, &key->public_key, key->key_digest);
  const uint32_t accepted =
      mask_if_bytes_equal(ciphertext, (const uint8_t*)&expected, sizeof expected);
#endif
  choose_bytes(derived.secret, accepted, derived.secret, key->rejection_secret, FRODO_SECRET_BYTES);
  hash_shared_secret(shared_secret, ciphertext, derived.secret);
  OPERATION_END();
  return KEM_DONE;
}
