// The encryption scheme on hooks that take whole matrices, so that none has to be transposed.

#include "firmware/crypto/backends/software/common/byte_strings.h"
#include "firmware/crypto/backends/software/frodo/decode.h"
#include "firmware/crypto/frodo/noise.h"

// `matrices` is a structure of matrices in the order of their sampling.
static void sample(void* matrices, size_t bytes, uint8_t domain, const uint8_t* seed,
                   size_t seed_bytes) {
  PQVP_REGION_BEGIN("noise");
  struct sponge stream;
  frodo_noise_start(&stream, domain, seed, seed_bytes);
  sponge_squeeze(&stream, matrices, bytes);
  frodo_shape_noise(matrices, bytes / sizeof(uint16_t));
  PQVP_REGION_END();
}

static void pack(uint8_t* bytes, const uint16_t* entries, size_t count) {
  PQVP_REGION_BEGIN("pack");
  frodo_pack_groups(bytes, entries, count / FRODO_GROUP_ENTRIES);
  PQVP_REGION_END();
}

static void unpack(uint16_t* entries, const uint8_t* bytes, size_t count) {
  PQVP_REGION_BEGIN("unpack");
  frodo_unpack_groups(entries, bytes, count / FRODO_GROUP_ENTRIES);
  PQVP_REGION_END();
}

void frodo_pke_keypair(struct frodo_public_key* key, struct frodo_secret_matrix* secret,
                       const uint8_t* noise_seed, size_t seed_bytes) {
  struct {
    struct frodo_wide s_transposed;
    struct frodo_tall b;
  } noise;
  sample(&noise, sizeof noise, FRODO_KEY_DOMAIN, noise_seed, seed_bytes);
  copy_string(secret->s_transposed, (const uint8_t*)&noise.s_transposed, sizeof *secret);
  frodo_add_a_times_s(&noise.b, key->seed_a, &noise.s_transposed);
  pack(key->b, noise.b.entries, FRODO_LONG_ENTRIES);
}

void frodo_pke_encrypt(struct frodo_ciphertext* ciphertext,
                       const uint8_t message[FRODO_SECRET_BYTES],
                       const struct frodo_public_key* key, const uint8_t* noise_seed,
                       size_t seed_bytes) {
  struct {
    struct frodo_wide s;
    struct frodo_wide b;
    struct frodo_square c;
  } noise;
  sample(&noise, sizeof noise, FRODO_ENCRYPTION_DOMAIN, noise_seed, seed_bytes);
  frodo_add_s_times_a(&noise.b, &noise.s, key->seed_a);
  pack(ciphertext->b, noise.b.entries, FRODO_LONG_ENTRIES);

  struct frodo_tall key_matrix;
  unpack(key_matrix.entries, key->b, FRODO_LONG_ENTRIES);
  PQVP_REGION_BEGIN("small_product");
  frodo_add_wide_times_tall(&noise.c, &noise.s, &key_matrix);
  PQVP_REGION_END();
  frodo_add_message(&noise.c, message);
  pack(ciphertext->c, noise.c.entries, FRODO_SQUARE_ENTRIES);
}

void frodo_pke_decrypt(uint8_t message[FRODO_SECRET_BYTES],
                       const struct frodo_ciphertext* ciphertext,
                       const struct frodo_secret_matrix* secret) {
  struct frodo_wide s_transposed;
  struct frodo_wide b;
  struct frodo_square product = {{0}};
  copy_string((uint8_t*)&s_transposed, secret->s_transposed, sizeof *secret);
  unpack(b.entries, ciphertext->b, FRODO_LONG_ENTRIES);
  PQVP_REGION_BEGIN("small_product");
  frodo_add_wide_times_transposed(&product, &b, &s_transposed);
  PQVP_REGION_END();
  decode_difference(message, ciphertext, &product);
}
