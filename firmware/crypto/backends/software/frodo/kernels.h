#pragma once

// The kernels under the fast FrodoKEM. Each group has a source file to itself.

#include "firmware/crypto/frodo/generate.h"
#include "firmware/crypto/frodo/matrix.h"

// whole_products.c: the products with A, and their regions. `s` holds noise samples.

void frodo_add_a_times_s(struct frodo_tall* sum, const uint8_t* seed_a,
                         const struct frodo_wide* s_transposed);
void frodo_add_s_times_a(struct frodo_wide* sum, const struct frodo_wide* s, const uint8_t* seed_a);

// A passes by in batches of rows.
enum { FRODO_BATCH_ROWS = 64, FRODO_BATCH_STEP = 16 };

struct frodo_batch {
  uint32_t first;
  uint32_t count;  // A multiple of FRODO_BATCH_STEP.
  uint16_t rows[FRODO_BATCH_ROWS][FRODO_N];
};

// generate.c, which also defines frodo_generate_start.

void frodo_generate_batch(struct frodo_batch* batch);

// batch_products.c: one batch's share of a product. A product's batches come in order, and its sum
// is complete after the last.

void frodo_add_batch_times_s(struct frodo_tall* sum, const struct frodo_batch* batch,
                             const struct frodo_wide* s_transposed);
void frodo_add_s_times_batch(struct frodo_wide* sum, const struct frodo_wide* s,
                             const struct frodo_batch* batch);

// small_products.c. The entries may have any values.

void frodo_add_wide_times_tall(struct frodo_square* sum, const struct frodo_wide* left,
                               const struct frodo_tall* right);
void frodo_add_wide_times_transposed(struct frodo_square* sum, const struct frodo_wide* left,
                                     const struct frodo_wide* right_transposed);

// sampling.c: turns random entries into samples. `count` is a multiple of 8.

void frodo_shape_noise(uint16_t* entries, size_t count);

// packing.c: a group is eight entries, or FRODO_MODULUS_BITS bytes. Unpacked entries are right
// modulo q, but not reduced.

enum { FRODO_GROUP_ENTRIES = 8 };

void frodo_pack_groups(uint8_t* bytes, const uint16_t* entries, size_t groups);
void frodo_unpack_groups(uint16_t* entries, const uint8_t* bytes, size_t groups);
