#include "firmware/crypto/frodo/hooks.h"
#include "firmware/crypto/frodo/noise.h"
#include "firmware/crypto/words.h"

// Runs a statement as a region.
#define IN_REGION(name, statement) \
  do {                             \
    PQVP_REGION_BEGIN(name);       \
    statement;                     \
    PQVP_REGION_END();             \
  } while (0)

// Eight rows of A. They are asked for in order, from row 0.
static void generate_rows(struct frodo_wide* rows, const uint8_t* seed_a, uint32_t first) {
  PQVP_REGION_BEGIN("generate_a");
  if (first == 0) frodo_generate_start(seed_a);
  for (uint32_t i = 0; i < FRODO_NBAR; ++i) {
    frodo_generate_row(&rows->entries[i * FRODO_N], FRODO_N, first + i);
  }
  PQVP_REGION_END();
}

static void add_a_times_s(struct frodo_tall* sum, const uint8_t* seed_a,
                          struct frodo_wide* s_transposed) {
  const struct frodo_wide* held;
  IN_REGION("matrix_product", held = frodo_hold(s_transposed));
  for (uint32_t i = 0; i < FRODO_N; i += FRODO_NBAR) {
    struct frodo_wide rows;
    generate_rows(&rows, seed_a, i);
    IN_REGION("matrix_product", frodo_add_dot_products(&sum->entries[i * FRODO_NBAR], &rows, held));
  }
}

static void add_s_times_a(struct frodo_wide* sum, const struct frodo_wide* s,
                          const uint8_t* seed_a) {
  struct frodo_wide* held;
  IN_REGION("matrix_product", held = frodo_hold(sum));
  for (uint32_t i = 0; i < FRODO_N; i += FRODO_NBAR) {
    struct frodo_wide rows;
    generate_rows(&rows, seed_a, i);
    IN_REGION("matrix_product", frodo_add_scaled_rows(held, s, i, &rows));
  }
  IN_REGION("matrix_product", frodo_write_back(sum));
}

static void add_small_product(struct frodo_square* sum, const struct frodo_wide* left,
                              struct frodo_wide* right_transposed) {
  IN_REGION("small_product",
            frodo_add_dot_products(sum->entries, left, frodo_hold(right_transposed)));
}

static void unpack_transposed(struct frodo_wide* transposed, const uint8_t* bytes) {
  struct frodo_tall matrix;
  frodo_unpack(matrix.entries, bytes, FRODO_LONG_ENTRIES);
  for (size_t i = 0; i < FRODO_NBAR; ++i) {
    for (size_t j = 0; j < FRODO_N; ++j) {
      transposed->entries[i * FRODO_N + j] = matrix.entries[j * FRODO_NBAR + i];
    }
  }
}

void frodo_pke_keypair(struct frodo_public_key* key, struct frodo_secret_matrix* secret,
                       const uint8_t* noise_seed, size_t seed_bytes) {
  struct sponge stream;
  struct frodo_wide s_transposed;
  struct frodo_tall b;
  PQVP_REGION_BEGIN("noise");
  frodo_noise_start(&stream, FRODO_KEY_DOMAIN, noise_seed, seed_bytes);
  frodo_noise_sample(s_transposed.entries, FRODO_LONG_ENTRIES, &stream);
  frodo_noise_sample(b.entries, FRODO_LONG_ENTRIES, &stream);
  PQVP_REGION_END();

  add_a_times_s(&b, key->seed_a, &s_transposed);
  frodo_pack(key->b, b.entries, FRODO_LONG_ENTRIES);
  copy_by_words(secret->s_transposed, (const uint8_t*)&s_transposed, sizeof s_transposed);
}

void frodo_pke_encrypt(struct frodo_ciphertext* ciphertext,
                       const uint8_t message[FRODO_SECRET_BYTES],
                       const struct frodo_public_key* key, const uint8_t* noise_seed,
                       size_t seed_bytes) {
  struct sponge stream;
  struct frodo_wide s;
  struct frodo_wide b;
  struct frodo_square c;
  PQVP_REGION_BEGIN("noise");
  frodo_noise_start(&stream, FRODO_ENCRYPTION_DOMAIN, noise_seed, seed_bytes);
  frodo_noise_sample(s.entries, FRODO_LONG_ENTRIES, &stream);
  frodo_noise_sample(b.entries, FRODO_LONG_ENTRIES, &stream);
  frodo_noise_sample(c.entries, FRODO_SQUARE_ENTRIES, &stream);
  PQVP_REGION_END();

  add_s_times_a(&b, &s, key->seed_a);
  frodo_pack(ciphertext->b, b.entries, FRODO_LONG_ENTRIES);

  struct frodo_wide key_transposed;
  unpack_transposed(&key_transposed, key->b);
  add_small_product(&c, &s, &key_transposed);
  frodo_add_message(&c, message);
  frodo_pack(ciphertext->c, c.entries, FRODO_SQUARE_ENTRIES);
}

void frodo_pke_decrypt(uint8_t message[FRODO_SECRET_BYTES],
                       const struct frodo_ciphertext* ciphertext,
                       const struct frodo_secret_matrix* secret) {
  struct frodo_wide b;
  struct frodo_square c;
  struct frodo_wide s_transposed;
  frodo_unpack(b.entries, ciphertext->b, FRODO_LONG_ENTRIES);
  frodo_unpack(c.entries, ciphertext->c, FRODO_SQUARE_ENTRIES);
  copy_by_words((uint8_t*)&s_transposed, secret->s_transposed, sizeof s_transposed);

  struct frodo_square product = {{0}};
  add_small_product(&product, &b, &s_transposed);
  for (size_t i = 0; i < FRODO_SQUARE_ENTRIES; ++i) c.entries[i] -= product.entries[i];
  frodo_decode(message, &c);
}
