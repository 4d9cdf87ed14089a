// The streams are squeezed straight into place, and the search for repeats is a hook.

#include "firmware/crypto/bytes.h"
#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/hqc/hooks.h"

enum { CANDIDATE_BYTES = 3, UNBIASED_CANDIDATES = (1 << 8 * CANDIDATE_BYTES) / HQC_N * HQC_N };

void hqc_stream_start(struct sponge* stream, const uint8_t* seed, size_t bytes, uint8_t domain) {
  shake256_start(stream);
  sponge_absorb(stream, seed, bytes);
  sponge_absorb_byte(stream, domain);
  sponge_finish(stream);
}

void hqc_sample_h(struct hqc_dense* h, const uint8_t* seed, size_t seed_bytes, uint8_t domain) {
  PQVP_REGION_BEGIN("sample_h");
  struct sponge stream;
  hqc_stream_start(&stream, seed, seed_bytes, domain);
  sponge_squeeze(&stream, (uint8_t*)h->words, sizeof h->words);
  h->words[HQC_RING_WORDS - 1] &= HQC_LAST_WORD_MASK;
  PQVP_REGION_END();
}

static inline uint32_t scale(uint32_t fraction, uint32_t range) {
  return (uint32_t)((uint64_t)fraction * range >> 32);
}

// Barrett's estimate leaves less than twice the modulus. Only the public modulus is divided by.
static inline uint32_t reduce(uint32_t value, uint32_t modulus) {
  const uint32_t rest = value - modulus * scale(value, UINT32_MAX / modulus);
  return rest - (modulus & mask_if_negative(modulus - 1 - rest));
}

// Position i is drawn from i upwards, and is i itself if a later one has taken it.
static inline void draw_fixed(struct hqc_sparse* out, struct sponge* stream, size_t weight,
                              uint32_t (*fit)(uint32_t word, uint32_t range)) {
  uint32_t* positions = out->positions;
  out->weight = weight;
  sponge_squeeze(stream, (uint8_t*)positions, weight * sizeof *positions);
  for (uint32_t i = weight; i-- > 0;) {
    const uint32_t drawn = i + fit(positions[i], HQC_N - i);
    positions[i] = choose(hqc_mask_if_listed(drawn, positions + i + 1, weight - i - 1), i, drawn);
  }
}

void hqc_sample_by_remainder(struct hqc_sparse* out, struct sponge* stream, size_t weight) {
  uint32_t skipped;
  draw_fixed(out, stream, weight, reduce);
  if (weight % 2 != 0) sponge_squeeze(stream, (uint8_t*)&skipped, sizeof skipped);
}

void hqc_sample_by_scaling(struct hqc_sparse* out, struct sponge* stream, size_t weight) {
  draw_fixed(out, stream, weight, scale);
}

// Each round reads as many candidates as are missing, so it never reads too far.
void hqc_sample_by_rejection(struct hqc_sparse* out, struct sponge* stream, size_t weight) {
  size_t kept = 0;
  while (kept < weight) {
    uint8_t candidates[CANDIDATE_BYTES * HQC_NOISE_WEIGHT];
    const size_t bytes = CANDIDATE_BYTES * (weight - kept);
    sponge_squeeze(stream, candidates, bytes);
    for (size_t i = 0; i < bytes; i += CANDIDATE_BYTES) {
      const uint32_t candidate = load24(candidates + i);
      const uint32_t position = reduce(candidate, HQC_N);
      const uint32_t unbiased = mask_if_negative(candidate - UNBIASED_CANDIDATES);
      const uint32_t repeated = hqc_mask_if_listed(position, out->positions, kept);
      // Public: whichever positions are kept, a candidate is as likely to be dropped.
      if (declassify(unbiased & ~repeated)) out->positions[kept++] = position;
    }
  }
  out->weight = weight;
}
