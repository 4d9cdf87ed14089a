// Decodes in the support's order. A product of bit arrays costs the cache so little that Horner's
// rule beats an FFT.

#include "firmware/crypto/backends/cache/mceliece/field_arrays.h"
#include "firmware/crypto/backends/cache/mceliece/pairs.h"
#include "firmware/crypto/backends/software/common/byte_strings.h"
#include "firmware/crypto/backends/software/mceliece/bitsliced.h"
#include "firmware/crypto/mceliece/hooks.h"
#include "firmware/crypto/words.h"

enum {
  M = MCELIECE_M,
  T = MCELIECE_T,
  STRIP_LANES = 8 * STRIP_BYTES,
  STRIPS = MCELIECE_Q / STRIP_LANES,

  // The ciphertext covers so few positions that a strip holds this many of the powers of each.
  POWERS = MCELIECE_ROWS <= STRIP_LANES / 4 ? 4 : 2,
  HEAD_LANES = STRIP_LANES / POWERS,
};

// Every array is a strip wide.
struct decoder {
  struct array_shape shape;
  uint8_t* support[STRIPS];
  uint8_t* values;
  uint8_t* points;
  uint8_t* spare;  // Sixteen planes for halfwords and then an array, or two arrays.
  uint8_t* mask;
  uint8_t* roots_of_g[STRIPS];  // One plane each. Only a damaged key has any.
};

// Runs the Benes network on the field's elements, which are indices with their bits reversed.
// Between layers, a flip and two exchanges trade the side for a bit of the lane's number.
static void run_network(const struct pairs* pairs, const uint8_t* control_bits) {
  for (size_t side = 0; side < 2; ++side) {
    cache_set(side_plane(pairs, side, M - 1), side, pairs->lines);
    for (size_t bit = 0; bit < LANE_BITS; ++bit) {
      cache_copy(side_plane(pairs, side, M - 2 - bit), lane_bit(pairs, bit), pairs->lines);
    }
  }
  size_t previous = LANE_BITS;
  for (size_t layer = 0; layer < MCELIECE_NETWORK_LAYERS; ++layer) {
    const bool is_last = layer == MCELIECE_NETWORK_LAYERS - 1;
    const size_t next = is_last ? LANE_BITS : at_most(layer, MCELIECE_NETWORK_LAYERS - 2 - layer);
    copy_string(pairs->mask, control_bits + layer * PLANE_BYTES, PLANE_BYTES);
    cache_xor(pairs->mask, pairs->mask, lane_bit(pairs, previous), pairs->lines);
    cache_xor(pairs->mask, pairs->mask, lane_bit(pairs, next), pairs->lines);
    pairs_exchange(pairs, pairs->sides[0], pairs->sides[1], M);
    if (!is_last) pairs_flip(pairs, next, M);
    previous = next;
  }
  pairs_to_halfwords(pairs, 0);
}

static void find_zeros(uint8_t* zeros, const uint8_t* values, struct array_shape shape) {
  cache_copy(zeros, values, shape.lines);
  for (size_t bit = 1; bit < M; ++bit) {
    cache_or(zeros, zeros, values + bit * shape.pitch, shape.lines);
  }
  cache_not(zeros, zeros, shape.lines);
}

// Repeats each element of the head in POWERS lanes.
static void spread_head(const struct decoder* decoder, uint8_t* to, const uint8_t* from) {
  cache_from_planes(decoder->spare, from, decoder->shape.lines);
  any_word* words = (any_word*)decoder->spare;
#pragma GCC unroll 8
  for (size_t i = HEAD_LANES / 2; i-- > 0;) {
    const uint32_t two = words[i];
    const uint32_t change = (two ^ two >> 16) & 0xffff;
    UNROLLED_FOR(k, POWERS / 2) {
      words[POWERS * i + k] = two ^ change << 16;
      words[POWERS * i + POWERS / 2 + k] = two ^ change;
    }
  }
  cache_to_planes(to, decoder->spare, decoder->shape.lines);
}

// From the values of g, makes received(x) x^k / g(x)^2 for k below POWERS, and x^POWERS in
// `points`.
static void start_terms(const struct decoder* decoder, const uint8_t* ciphertext) {
  const struct array_shape shape = decoder->shape;
  uint8_t* values = decoder->values;
  uint8_t* points = decoder->points;
  uint8_t* spare = decoder->spare;
  array_invert(values, spare, shape);
  cache_set(decoder->mask, 0, shape.lines);
  copy_string(decoder->mask, ciphertext, MCELIECE_CIPHERTEXT_BYTES);
  for (size_t at = 0; at < M * shape.pitch; at += shape.pitch) {
    cache_and(values + at, values + at, decoder->mask, shape.lines);
  }
  cache_array_gf_multiply(points, values, values, shape.lines);
  spread_head(decoder, values, points);
  spread_head(decoder, points, decoder->support[0]);

  uint8_t* other_spare = spare + M * shape.pitch;
  for (unsigned bit = 0; 1U << bit < POWERS; ++bit) {
    for (size_t w = 0; w < STRIP_BYTES / 4; ++w)
      ((any_word*)decoder->mask)[w] = lanes_with_bit(bit);
    cache_array_gf_multiply(spare, values, points, shape.lines);
    cache_array_gf_multiply(other_spare, points, points, shape.lines);
    for (size_t at = 0; at < M * shape.pitch; at += shape.pitch) {
      exchange_lines(values + at, spare + at, decoder->mask, points, shape.lines);
    }
    for (size_t at = 0; at < M * shape.pitch; at += shape.pitch) {
      cache_copy(points + at, other_spare + at, shape.lines);
    }
  }
}

// Syndrome i is the sum of received(x) x^i / g(x)^2. As halfwords, the terms add up strip by strip.
CACHE_INLINE void sum_terms(const struct decoder* decoder, gf* syndromes, size_t line_bytes) {
  enum { USED_STRIPS = (2 * POWERS * MCELIECE_ROWS + STRIP_BYTES - 1) / STRIP_BYTES };
  const size_t lines = STRIP_BYTES / line_bytes;
  uint8_t* numbers = decoder->spare;
  uint8_t* terms = decoder->values;
  uint8_t* next = numbers + 16 * decoder->shape.pitch;
  for (size_t i = 0; i < 2 * T; i += POWERS) {
    cache_from_planes(numbers, terms, lines);
    UNROLLED_FOR(k, USED_STRIPS - 1) {
      cache_xor(numbers, numbers, numbers + (k + 1) * STRIP_BYTES, lines);
    }
    uint32_t sums[POWERS / 2] = {0};
#pragma GCC unroll 128
    for (size_t w = 0; w < STRIP_BYTES / 4; ++w) sums[w % (POWERS / 2)] ^= ((any_word*)numbers)[w];
    UNROLLED_FOR(k, POWERS / 2) store_word(syndromes + i + 2 * k, sums[k]);

    cache_array_gf_multiply(next, terms, decoder->points, lines);
    uint8_t* used = terms;
    terms = next;
    next = used;
  }
}

// On a cache with narrow rows, the planes of the pairs are as little as half as far apart.
_Static_assert((1 + 3 * M + 16) * STRIP_BYTES <= (2 + LANE_BITS + 2 * RECORD_PLANES) * PLANE_BYTES,
               "The arrays fit");
_Static_assert(STRIPS*(M + 1) <= RECORD_PLANES, "The support fits");

static struct decoder open_decoder(uint8_t* workspace, const uint8_t* control_bits) {
  struct decoder decoder = {.shape = shape_for(STRIP_LANES)};
  const size_t pitch = decoder.shape.pitch;
  struct pairs pairs;
  pairs_open(&pairs, workspace, RECORD_PLANES);
  run_network(&pairs, control_bits);

  // The network is done with all but its halfwords, so the arrays take the place of its planes.
  uint8_t* next = pairs.sides[0];
  configure_field();
  for (size_t strip = 0; strip < STRIPS; ++strip, next += (M + 1) * pitch) {
    decoder.support[strip] = next;
    decoder.roots_of_g[strip] = next + M * pitch;
    cache_to_planes(next, pairs.numbers + strip * 2 * STRIP_LANES, decoder.shape.lines);
  }
  decoder.mask = pairs.mask;
  decoder.values = decoder.mask + pitch;
  decoder.points = decoder.values + M * pitch;
  decoder.spare = decoder.points + M * pitch;
  return decoder;
}

static uint32_t decode(uint8_t* workspace, uint8_t* error, const uint8_t* ciphertext, const gf* g,
                       const uint8_t* control_bits) {
  PQVP_REGION_BEGIN("support_gen");
  const struct decoder decoder = open_decoder(workspace, control_bits);
  PQVP_REGION_END();

  PQVP_REGION_BEGIN("synd");
  for (size_t strip = STRIPS; strip-- > 0;) {
    array_evaluate(decoder.values, g, decoder.support[strip], decoder.spare, decoder.shape);
    find_zeros(decoder.roots_of_g[strip], decoder.values, decoder.shape);
  }
  start_terms(&decoder, ciphertext);
  _Alignas(4) gf syndromes[2 * T];
  WITH_LINE_BYTES(sum_terms, &decoder, syndromes);
  PQVP_REGION_END();

  PQVP_REGION_BEGIN("bm");
  gf locator[T];
  const uint32_t length = mceliece_locator(locator, syndromes);
  PQVP_REGION_END();

  PQVP_REGION_BEGIN("root");
  uint32_t weight = 0;
  for (size_t strip = 0; strip < STRIPS; ++strip) {
    uint8_t* roots = decoder.mask;
    array_evaluate(decoder.values, locator, decoder.support[strip], decoder.spare, decoder.shape);
    cache_or(decoder.values, decoder.values, decoder.roots_of_g[strip], decoder.shape.lines);
    find_zeros(roots, decoder.values, decoder.shape);
    const size_t bytes = at_most(MCELIECE_VECTOR_BYTES - strip * STRIP_BYTES, STRIP_BYTES);
    copy_string(error + strip * STRIP_BYTES, roots, bytes);
    ((any_word*)roots)[(bytes - 1) / 4] &= UINT32_MAX >> (0 - 8 * bytes) % 32;
    for (size_t w = 0; 4 * w < bytes; ++w) weight += count_ones(((any_word*)roots)[w]);
  }
  PQVP_REGION_END();

  // There is no need to encode again: the software back end's decode.c gives the proof.
  return mask_if_equal(length, T) & mask_if_equal(weight, T);
}

uint32_t mceliece_decode(uint8_t error[MCELIECE_VECTOR_BYTES],
                         const uint8_t ciphertext[MCELIECE_CIPHERTEXT_BYTES],
                         const gf g[MCELIECE_T + 1],
                         const uint8_t control_bits[MCELIECE_CONTROL_BYTES]) {
  uint32_t accepted;
  WITH_WORKSPACE(workspace, pairs_bytes(RECORD_PLANES),
                 accepted = decode(workspace, error, ciphertext, g, control_bits));
  return accepted;
}
