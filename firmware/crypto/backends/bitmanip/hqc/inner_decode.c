// The Walsh-Hadamard transform of the counts of ones, four counts to a word. Byte l of a word
// stands for an index that is l modulo 4, so the five stages between words leave groups of four
// neighbouring entries. The peak of a group is known without its last stage, which is then run for
// the best group alone.

#include "firmware/crypto/backends/bitmanip/common/instructions.h"
#include "firmware/crypto/backends/software/hqc/element.h"

#define INLINE static inline __attribute__((always_inline))
#define IN_EACH_BYTE(value) ((value) * 0x01010101U)

enum { WORDS = 4, WORD_GROUPS = 8, GROUPS = WORDS * WORD_GROUPS, BIAS = 128 };

// Runs the stages between the values, which are 2^`stages`.
INLINE void butterflies(uint32_t* values, unsigned stages) {
#pragma GCC unroll 12
  for (unsigned n = 0; n < stages << (stages - 1); ++n) {
    const unsigned distance = 1U << (n >> (stages - 1));
    const unsigned pair = n % (1U << (stages - 1));
    uint32_t* low = values + 2 * pair - pair % distance;
    const uint32_t sum = low[0] + low[distance];
    low[distance] = low[0] - low[distance];
    low[0] = sum;
  }
}

// Adds up the copies of a word. Unzipping twice takes bit 4 g + l to bit g of byte l.
INLINE void count_copies(uint32_t counts[WORD_GROUPS], const any_word* word) {
  uint32_t sums[4] = {0};
#pragma GCC unroll 5
  for (size_t copy = 0; copy < HQC_RM_COPIES; ++copy) {
    const uint32_t bits = unzip(unzip(word[WORDS * copy]));
#pragma GCC unroll 4
    for (unsigned g = 0; g < 4; ++g) sums[g] += bits >> g & IN_EACH_BYTE(0x11);
  }
#pragma GCC unroll 8
  for (unsigned g = 0; g < WORD_GROUPS; ++g)
    counts[g] = sums[g % 4] >> (g & 4) & IN_EACH_BYTE(0x0f);
}

// Each byte ends up with BIAS added, which undoes its borrows from the next.
static void transform_groups(uint32_t groups[WORDS][WORD_GROUPS], const any_word* block) {
  for (size_t w = 0; w < WORDS; ++w) {
    uint32_t counts[WORD_GROUPS];
    count_copies(counts, block + w);
    if (w == 0) counts[0] += IN_EACH_BYTE(BIAS);  // The first input reaches every output.
    butterflies(counts, 3);
#pragma GCC unroll 8
    for (size_t g = 0; g < WORD_GROUPS; ++g) groups[w][g] = counts[g];
  }
#pragma GCC unroll 8
  for (size_t g = 0; g < WORD_GROUPS; ++g) {
    uint32_t column[WORDS] = {groups[0][g], groups[1][g], groups[2][g], groups[3][g]};
    butterflies(column, 2);
    if (g == 0) column[0] -= IN_EACH_BYTE(GROUPS / 2 * HQC_RM_COPIES);  // Centres the counts on 0.
#pragma GCC unroll 4
    for (size_t w = 0; w < WORDS; ++w) groups[w][g] = column[w] ^ IN_EACH_BYTE(BIAS);
  }
}

static inline uint32_t magnitude(uint32_t value) { return signed_max(value, 0 - value); }

// The greater of |a + b| and |a - b| is |a| + |b|.
static inline uint32_t peak_of(const int8_t group[4]) {
  return signed_max(magnitude(group[0] + group[1]) + magnitude(group[2] + group[3]),
                    magnitude(group[0] - group[1]) + magnitude(group[2] - group[3]));
}

// A score has the index negated below the magnitude, so that the first wins a tie.
static uint8_t decode_block(const any_word* block) {
  uint32_t groups[WORDS][WORD_GROUPS];
  transform_groups(groups, block);
  const any_word* group = (const any_word*)groups;

  uint32_t best = 0;
#pragma GCC unroll 8
  for (uint32_t i = 0; i < GROUPS; ++i) {
    best = signed_max(best, peak_of((const int8_t*)(group + i)) * GROUPS + (GROUPS - 1 - i));
  }
  const uint32_t index = ~best % GROUPS;
  const uint32_t marker = 1U << index;
  uint32_t chosen = 0;
#pragma GCC unroll 32
  for (uint32_t i = 0; i < GROUPS; ++i) chosen |= group[i] & mask_if_negative(marker << (31 - i));

  uint32_t entries[4];
#pragma GCC unroll 4
  for (unsigned l = 0; l < 4; ++l) entries[l] = (uint32_t)(int8_t)(chosen >> 8 * l);
  butterflies(entries, 2);
  best = 0;
#pragma GCC unroll 4
  for (uint32_t l = 0; l < 4; ++l) {
    best = signed_max(best, magnitude(entries[l]) << 3 | (3 - l) << 1 | entries[l] >> 31);
  }
  // Counts of ones have the opposite sign to votes, so a negative peak is a plain codeword.
  return (uint8_t)(~best << 7 | index << 2 | (~best >> 1 & 3));
}

void hqc_decode_inner(uint8_t outer[HQC_RS_BYTES], const struct hqc_dense* received) {
  const any_word* block = (const any_word*)received->words;
  for (size_t i = 0; i < HQC_RS_BYTES; ++i, block += WORDS * HQC_RM_COPIES)
    outer[i] = decode_block(block);
}
