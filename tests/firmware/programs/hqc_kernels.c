// A back end's HQC kernels on inputs that no known answer has. Prints each one that fails.
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "firmware/crypto/backends/software/hqc/element.h"
#include "firmware/crypto/hqc/hooks.h"
#include "firmware/crypto/hqc/reed_muller.h"

enum { PATTERNS = 10, CORRECTABLE = (HQC_RS_BYTES - HQC_MESSAGE_BYTES) / 2 };

static int failures;

static void expect_same(const void* found, const void* wanted, size_t bytes, const char* kernel,
                        uint32_t trial) {
  if (memcmp(found, wanted, bytes) == 0) return;
  printf("%s is wrong in trial %lu\n", kernel, (unsigned long)trial);
  ++failures;
}

static uint32_t random_word(void) {
  static uint32_t state = 12345;
  state ^= state << 13;
  state ^= state >> 17;
  return state ^= state << 5;
}

// Clusters, the ring's two ends, and the edges of words and blocks.
static uint32_t position_in(uint32_t pattern, uint32_t i) {
  switch (pattern) {
    case 0: return i;
    case 1: return HQC_N - 1 - i;
    case 2: return i % 2 != 0 ? i / 2 : HQC_N - 1 - i / 2;
    case 3: return 32 * i;
    case 4: return HQC_N - 1 - 32 * i;
    case 5: return 4000 + random_word() % 400;
    case 6: return random_word() % (HQC_N / 512) * 512 + (random_word() % 8 + 508) % 512;
    case 7: return random_word() % (HQC_N / 992) * 992 + random_word() % 32;
    default: return random_word() % HQC_N;
  }
}

static struct hqc_sparse sparse_in(uint32_t pattern, size_t weight) {
  struct hqc_sparse sparse = {0};
  while (sparse.weight < weight) {
    const uint32_t position = position_in(pattern, sparse.weight);
    bool is_new = true;
    for (size_t i = 0; i < sparse.weight; ++i) is_new &= sparse.positions[i] != position;
    if (is_new) sparse.positions[sparse.weight++] = position;
  }
  return sparse;
}

static void flip(struct hqc_dense* element, uint32_t bit) {
  words_of(element)[bit / 32] ^= 1U << bit % 32;
}

static void check_ring(uint32_t trial) {
  const struct hqc_sparse sparse =
      sparse_in(trial / 2, trial % 2 ? HQC_NOISE_WEIGHT : HQC_KEY_WEIGHT);
  struct hqc_dense dense = {0};
  struct hqc_dense wanted = {0};
  for (uint32_t bit = 0; bit < HQC_N; ++bit) {
    if (random_word() % 4 != 0) continue;
    flip(&dense, bit);
    for (size_t i = 0; i < sparse.weight; ++i) flip(&wanted, (bit + sparse.positions[i]) % HQC_N);
  }
  hqc_multiply_by_sparse(&dense, 1, &sparse);
  expect_same(&dense, &wanted, sizeof dense, "the product", trial);

  hqc_add_sparse(&dense, &sparse);
  for (size_t i = 0; i < sparse.weight; ++i) flip(&wanted, sparse.positions[i]);
  expect_same(&dense, &wanted, sizeof dense, "the sum", trial);
}

// With more noise in each trial, against the portable decoder.
static void check_inner_code(uint32_t trial) {
  struct hqc_dense received = {0};
  uint8_t found[HQC_RS_BYTES];
  uint8_t wanted[HQC_RS_BYTES];
  for (size_t i = 0; i < HQC_RS_BYTES; ++i) found[i] = (uint8_t)(trial * HQC_RS_BYTES + i);
  hqc_add_inner_codewords(&received, found);
  for (uint32_t i = 0; i < trial * trial * HQC_N / 100; ++i) flip(&received, random_word() % HQC_N);
  hqc_decode_inner(found, &received);
  for (size_t i = 0; i < HQC_RS_BYTES; ++i) {
    wanted[i] = hqc_reed_muller_decode(hqc_ring_bytes(&received) + i * HQC_RM_BLOCK_BYTES);
  }
  expect_same(found, wanted, sizeof found, "Reed-Muller", trial);
}

static void check_outer_code(uint32_t trial) {
  uint8_t message[HQC_MESSAGE_BYTES];
  uint8_t found[HQC_MESSAGE_BYTES];
  uint8_t codeword[HQC_RS_BYTES];
  for (size_t i = 0; i < sizeof message; ++i) message[i] = (uint8_t)random_word();
  hqc_reed_solomon_encode(codeword, message);
  for (uint32_t errors = trial % (CORRECTABLE + 1), place = 0; errors > 0; ++place) {
    if (random_word() % (HQC_RS_BYTES - place) >= errors) continue;
    codeword[place] ^= (uint8_t)(1 + random_word() % 255);
    --errors;
  }
  hqc_reed_solomon_decode(found, codeword);
  expect_same(found, message, sizeof found, "Reed-Solomon", trial);
}

int main(void) {
  for (uint32_t trial = 0; trial < 2 * PATTERNS; ++trial) check_ring(trial);
  for (uint32_t trial = 0; trial < 16; ++trial) check_inner_code(trial);
  for (uint32_t trial = 0; trial < 300; ++trial) check_outer_code(trial);
  return failures != 0;
}
