#include "firmware/crypto/bytes.h"
#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/hqc/hooks.h"

void hqc_stream_start(struct sponge* stream, const uint8_t* seed, size_t bytes, uint8_t domain) {
  shake256_start(stream);
  sponge_absorb(stream, seed, bytes);
  sponge_absorb_byte(stream, domain);
  sponge_finish(stream);
}

void hqc_sample_h(struct hqc_dense* h, const uint8_t* seed, size_t seed_bytes, uint8_t domain) {
  PQVP_REGION_BEGIN("sample_h");
  struct sponge stream;
  uint8_t bytes[HQC_RING_BYTES];
  hqc_stream_start(&stream, seed, seed_bytes, domain);
  sponge_squeeze(&stream, bytes, sizeof bytes);
  hqc_ring_load(h, bytes);
  PQVP_REGION_END();
}

static uint32_t high_product(uint32_t a, uint32_t b) { return (uint32_t)((uint64_t)a * b >> 32); }

// Barrett reduction, which keeps the secret `value` out of the divider. The estimate of the
// quotient is at most one too low.
static uint32_t remainder_of(uint32_t value, uint32_t modulus) {
  const uint32_t rest = value - modulus * high_product(value, UINT32_MAX / modulus);
  return choose(mask_if_less(rest, modulus), rest, rest - modulus);
}

static uint32_t mask_if_among(uint32_t position, const uint32_t* positions, size_t count) {
  uint32_t found = 0;
  for (size_t i = 0; i < count; ++i) found |= mask_if_equal(position, positions[i]);
  return found;
}

// Position i was drawn from i upwards, so no later one can be i itself.
static void replace_repeats(struct hqc_sparse* vector) {
  for (size_t i = vector->weight - 1; i-- > 0;) {
    uint32_t* position = &vector->positions[i];
    const uint32_t repeated = mask_if_among(*position, position + 1, vector->weight - 1 - i);
    *position = choose(repeated, (uint32_t)i, *position);
  }
}

void hqc_sample_by_remainder(struct hqc_sparse* out, struct sponge* stream, size_t weight) {
  uint8_t words[4 * (HQC_NOISE_WEIGHT + 1)];
  sponge_squeeze(stream, words, 4 * (weight + weight % 2));
  out->weight = weight;
  for (uint32_t i = 0; i < weight; ++i) {
    out->positions[i] = i + remainder_of(load32(words + 4 * i), HQC_N - i);
  }
  replace_repeats(out);
}

void hqc_sample_by_scaling(struct hqc_sparse* out, struct sponge* stream, size_t weight) {
  uint8_t words[4 * HQC_NOISE_WEIGHT];
  sponge_squeeze(stream, words, 4 * weight);
  out->weight = weight;
  for (uint32_t i = 0; i < weight; ++i) {
    out->positions[i] = i + high_product(load32(words + 4 * i), HQC_N - i);
  }
  replace_repeats(out);
}

void hqc_sample_by_rejection(struct hqc_sparse* out, struct sponge* stream, size_t weight) {
  const uint32_t unbiased_limit = (1U << 24) / HQC_N * HQC_N;
  out->weight = 0;
  while (out->weight < weight) {
    uint8_t bytes[3];
    sponge_squeeze(stream, bytes, sizeof bytes);
    const uint32_t candidate = load24(bytes);
    const uint32_t position = remainder_of(candidate, HQC_N);
    const uint32_t usable = mask_if_less(candidate, unbiased_limit) &
                            ~mask_if_among(position, out->positions, out->weight);
    // Public: the chance of dropping a candidate is the same whichever positions are kept.
    if (declassify(usable)) out->positions[out->weight++] = position;
  }
}
