// The encryption scheme without a whole matrix in memory.
//
// Key generation and decryption read S where the secret key has it. Encryption makes B' a strip of
// columns at a time, and draws S' and E' from their seed again for each strip.

#include "firmware/crypto/backends/software/frodo/decode.h"
#include "firmware/crypto/backends/software/frodo/tile.h"
#include "firmware/crypto/backends/software_small/common/sink.h"
#include "firmware/crypto/backends/software_small/frodo/pieces.h"
#include "firmware/crypto/frodo/noise.h"

// Functions with buffers stay out of line, so that those are not on the stack while A is made.
#define OWN_FRAME __attribute__((noinline))

enum { SQUARE_BYTES = FRODO_PACKED_BYTES(FRODO_SQUARE_ENTRIES) };

static inline uint32_t at_most(uint32_t count, uint32_t limit) {
  return count < limit ? count : limit;
}

// ---- Noise ----

static void sample(uint16_t* entries, size_t count, struct sponge* stream) {
  sponge_squeeze(stream, (uint8_t*)entries, count * sizeof *entries);
  frodo_shape_noise(entries, count);
}

static OWN_FRAME void skip(struct sponge* stream, size_t count) {
  _Alignas(uint32_t) uint16_t dropped[FRODO_SQUARE_ENTRIES];
  for (size_t step; count > 0; count -= step) {
    step = at_most(count, FRODO_SQUARE_ENTRIES);
    sponge_squeeze(stream, (uint8_t*)dropped, step * sizeof *dropped);
  }
}

// ---- Key generation and decryption ----

// sum += piece * (the rows of S that match its columns).
static OWN_FRAME void add_piece_times_s(struct frodo_square* sum, const struct frodo_piece* piece,
                                        const struct frodo_secret_matrix* secret) {
  add_product(
      sum->entries, piece->entries, secret->s_transposed + piece->column * sizeof(uint16_t),
      piece->width, FRODO_NBAR,
      (struct tile_layout){
          .sums = {FRODO_NBAR, 1}, .left_down = PIECE_PITCH, .right = {1, FRODO_N}, .unrolled = 4});
}

struct key_generation {
  struct sponge stream;
  struct frodo_square rows;  // Those of B that are under way.
  struct frodo_public_key* key;
  const struct frodo_secret_matrix* secret;
};

static void add_to_key(void* context, const struct frodo_piece* piece) {
  struct key_generation* job = context;
  if (piece->column == 0) {
    PQVP_REGION_BEGIN("noise");
    sample(job->rows.entries, FRODO_SQUARE_ENTRIES, &job->stream);
    PQVP_REGION_END();
  }
  PQVP_REGION_BEGIN("matrix_product");
  add_piece_times_s(&job->rows, piece, job->secret);
  PQVP_REGION_END();
  if (piece->column + piece->width == FRODO_N) {
    PQVP_REGION_BEGIN("pack");
    frodo_pack_groups(job->key->b + piece->row / PIECE_ROWS * SQUARE_BYTES, job->rows.entries,
                      PIECE_ROWS);
    PQVP_REGION_END();
  }
}

void frodo_pke_keypair(struct frodo_public_key* key, struct frodo_secret_matrix* secret,
                       const uint8_t* noise_seed, size_t seed_bytes) {
  struct key_generation job = {.key = key, .secret = secret};
  PQVP_REGION_BEGIN("noise");
  frodo_noise_start(&job.stream, FRODO_KEY_DOMAIN, noise_seed, seed_bytes);
  for (size_t offset = 0; offset < sizeof *secret; offset += sizeof job.rows) {
    sample(job.rows.entries, FRODO_SQUARE_ENTRIES, &job.stream);
    memcpy(secret->s_transposed + offset, &job.rows, sizeof job.rows);
  }
  PQVP_REGION_END();
  frodo_walk_strip(key->seed_a, (struct frodo_strip){0, FRODO_N}, add_to_key, &job);
}

OWN_FRAME void frodo_pke_decrypt(uint8_t message[FRODO_SECRET_BYTES],
                                 const struct frodo_ciphertext* ciphertext,
                                 const struct frodo_secret_matrix* secret) {
  enum { WIDEST = PIECE_PITCH - PIECE_PITCH % FRODO_GROUP_ENTRIES };
  PQVP_REGION_BEGIN("small_product");
  struct frodo_square product = {{0}};
  uint16_t b[PIECE_ROWS * PIECE_PITCH];
  for (struct frodo_piece piece = {.entries = b}; piece.column < FRODO_N; piece.column += WIDEST) {
    piece.width = at_most(FRODO_N - piece.column, WIDEST);
    for (size_t i = 0; i < PIECE_ROWS; ++i) {
      frodo_unpack_groups(&b[i * PIECE_PITCH],
                          ciphertext->b + FRODO_PACKED_BYTES(i * FRODO_N + piece.column),
                          piece.width / FRODO_GROUP_ENTRIES);
    }
    add_piece_times_s(&product, &piece, secret);
  }
  PQVP_REGION_END();
  decode_difference(message, ciphertext, &product);
}

// ---- Encryption ----

struct encryption {
  struct sponge streams[FRODO_NBAR];  // One for each row of S'. The last goes on to E' and E''.
  struct frodo_square s;              // The columns of S' that match the rows of A at hand.
  struct frodo_square c;
  struct frodo_strip strip;
  uint16_t* sums;  // The strip of S' A, column by column.
  const struct frodo_public_key* key;
};

static OWN_FRAME void add_s_times_key(struct encryption* job, uint32_t row) {
  PQVP_REGION_BEGIN("small_product");
  struct frodo_square b;
  frodo_unpack_groups(b.entries, job->key->b + row / PIECE_ROWS * SQUARE_BYTES, PIECE_ROWS);
  add_product(job->c.entries, job->s.entries, &b, PIECE_ROWS, FRODO_NBAR,
              (struct tile_layout){.sums = {FRODO_NBAR, 1},
                                   .left_down = PIECE_ROWS,
                                   .right = {FRODO_NBAR, 1},
                                   .unrolled = 1});
  PQVP_REGION_END();
}

static OWN_FRAME void add_s_times_piece(uint16_t* sums, const struct frodo_square* s,
                                        const struct frodo_piece* piece) {
  add_product(sums, s->entries, piece->entries, PIECE_ROWS, piece->width,
              (struct tile_layout){.sums = {1, FRODO_NBAR},
                                   .left_down = PIECE_ROWS,
                                   .right = {PIECE_PITCH, 1},
                                   .unrolled = PIECE_ROWS});
}

static void add_to_strip(void* context, const struct frodo_piece* piece) {
  struct encryption* job = context;
  if (piece->column == job->strip.first) {
    PQVP_REGION_BEGIN("noise");
    for (size_t k = 0; k < FRODO_NBAR; ++k) {
      sample(&job->s.entries[k * PIECE_ROWS], PIECE_ROWS, &job->streams[k]);
    }
    PQVP_REGION_END();
    if (job->strip.first == 0) add_s_times_key(job, piece->row);
  }
  PQVP_REGION_BEGIN("matrix_product");
  add_s_times_piece(job->sums + (piece->column - job->strip.first) * FRODO_NBAR, &job->s, piece);
  PQVP_REGION_END();
}

// Adds the next samples of E' or E'' to `count` sums that are `stride` apart, and packs them.
static OWN_FRAME void put_noisy(struct sink* sink, size_t offset, const uint16_t* sums,
                                size_t stride, size_t count, struct sponge* stream) {
  for (size_t step; count > 0; count -= step, offset += SQUARE_BYTES) {
    step = at_most(count, FRODO_SQUARE_ENTRIES);
    struct frodo_square noisy;
    PQVP_REGION_BEGIN("noise");
    sample(noisy.entries, step, stream);
    for (size_t j = 0; j < step; ++j, sums += stride) noisy.entries[j] += *sums;
    PQVP_REGION_END();

    PQVP_REGION_BEGIN("pack");
    _Alignas(uint32_t) uint8_t bytes[SQUARE_BYTES];
    frodo_pack_groups(bytes, noisy.entries, step / FRODO_GROUP_ENTRIES);
    sink_put(sink, offset, bytes, FRODO_PACKED_BYTES(step));
    PQVP_REGION_END();
  }
}

// The first stream has just been started.
static OWN_FRAME void encrypt_strip(struct sink* sink, struct encryption* job) {
  PQVP_REGION_BEGIN("noise");
  for (size_t k = 1; k < FRODO_NBAR; ++k) {
    job->streams[k] = job->streams[k - 1];
    skip(&job->streams[k], FRODO_N);
  }
  PQVP_REGION_END();

  const uint32_t width = job->strip.end - job->strip.first;
  uint16_t sums[width * FRODO_NBAR];
  memset(sums, 0, sizeof sums);
  job->sums = sums;
  frodo_walk_strip(job->key->seed_a, job->strip, add_to_strip, job);

  struct sponge* stream = &job->streams[FRODO_NBAR - 1];
  for (size_t k = 0; k < FRODO_NBAR; ++k) {
    PQVP_REGION_BEGIN("noise");
    skip(stream, k == 0 ? job->strip.first : FRODO_N - width);
    PQVP_REGION_END();
    put_noisy(sink, FRODO_PACKED_BYTES(k * FRODO_N + job->strip.first), &sums[k], FRODO_NBAR, width,
              stream);
  }
}

static OWN_FRAME void encrypt(struct sink* sink, const uint8_t* message,
                              const struct frodo_public_key* key, const uint8_t* noise_seed,
                              size_t seed_bytes) {
  struct encryption job = {.key = key};
  frodo_add_message(&job.c, message);
  while (job.strip.end < FRODO_N) {
    job.strip = (struct frodo_strip){job.strip.end, frodo_strip_end(job.strip.end)};
    frodo_noise_start(&job.streams[0], FRODO_ENCRYPTION_DOMAIN, noise_seed, seed_bytes);
    encrypt_strip(sink, &job);
  }
  put_noisy(sink, offsetof(struct frodo_ciphertext, c), job.c.entries, 1, FRODO_SQUARE_ENTRIES,
            &job.streams[FRODO_NBAR - 1]);
}

void frodo_pke_encrypt(struct frodo_ciphertext* ciphertext,
                       const uint8_t message[FRODO_SECRET_BYTES],
                       const struct frodo_public_key* key, const uint8_t* noise_seed,
                       size_t seed_bytes) {
  encrypt(&(struct sink){.stored = (uint8_t*)ciphertext}, message, key, noise_seed, seed_bytes);
}

uint32_t frodo_pke_encrypts_to(const struct frodo_ciphertext* ciphertext,
                               const uint8_t message[FRODO_SECRET_BYTES],
                               const struct frodo_public_key* key, const uint8_t* noise_seed,
                               size_t seed_bytes) {
  struct sink sink = {.received = (const uint8_t*)ciphertext};
  encrypt(&sink, message, key, noise_seed, seed_bytes);
  return mask_if_zero(sink.difference);
}
