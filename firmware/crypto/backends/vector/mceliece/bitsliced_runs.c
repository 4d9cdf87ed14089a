// A register holds one plane of several bitsliced elements. Strided accesses gather them, and cost
// no more than others on a 32-bit port.

#include "firmware/crypto/backends/software/mceliece/bitsliced.h"
#include "firmware/crypto/backends/software/mceliece/unrolled.h"
#include "firmware/crypto/backends/vector/common/length.h"

// Register numbers. The first two are each followed by their other planes.
enum { M = MCELIECE_M, FACTOR = 0, PRODUCT = M, PLANE = 2 * M, TERM };

INLINE void load(int target, const uint32_t* word, size_t stride) {
  PQVP_VECTOR_ASM("vlse32.v v%0, (%1), %2", "i"(target), "r"(word), "r"(stride));
}

INLINE void store(int source, uint32_t* word, size_t stride) {
  PQVP_VECTOR_ASM("vsse32.v v%0, (%1), %2", "i"(source), "r"(word), "r"(stride));
}

INLINE void add(int target, int source) {
  PQVP_VECTOR_ASM("vxor.vv v%0, v%0, v%1", "i"(target), "i"(source));
}

// PRODUCT = FACTOR b, by Horner's rule. Multiplying by z renames the registers and adds the top
// plane to a few others. A b that all elements share comes through the core, which is quicker.
INLINE void multiply(const sliced_gf b, bool shared) {
  uint32_t words[M];
  if (shared) UNROLLED_FOR(k, M) words[k] = b[k];
  UNROLLED_FOR(step, M) {
    const int i = M - 1 - step;  // Plane k of the sum so far is in PRODUCT + (i + k) % M.
    if (step > 0) {
      add(PRODUCT + (i + 3) % M, PRODUCT + i);
      if (M == 13) {
        add(PRODUCT + (i + 1) % M, PRODUCT + i);
        add(PRODUCT + (i + 4) % M, PRODUCT + i);
      }
    }
    if (!shared) load(PLANE, b + i, sizeof(sliced_gf));
    UNROLLED_FOR(k, M) {
      const int sum = PRODUCT + (i + k) % M, term = step == 0 ? sum : TERM;
      if (shared) {
        PQVP_VECTOR_ASM("vand.vx v%0, v%1, %2", "i"(term), "i"(FACTOR + k), "r"(words[i]));
      } else {
        PQVP_VECTOR_ASM("vand.vv v%0, v%1, v%2", "i"(term), "i"(FACTOR + k), "i"(PLANE));
      }
      if (step > 0) add(sum, TERM);
    }
  }
}

static void multiply_by_shared(const sliced_gf b) { multiply(b, true); }

static void multiply_by_each(const sliced_gf* b) { multiply(*b, false); }

void sliced_multiply_run(sliced_gf* products, const sliced_gf* a, const sliced_gf* b, size_t b_step,
                         size_t count) {
  pqvp_vector_enable();
  for (size_t i = 0, length; i < count; i += length) {
    length = SET_VECTOR_LENGTH("e32, m1", count - i);
    UNROLLED_FOR(k, M) load(FACTOR + k, a[i] + k, sizeof *a);
    if (b_step == 0) {
      multiply_by_shared(*b);
    } else {
      multiply_by_each(b + i);
    }
    UNROLLED_FOR(k, M) store(PRODUCT + k, products[i] + k, sizeof *products);
  }
}

INLINE void butterflies(bool transposed, sliced_gf low, sliced_gf high, size_t stride,
                        const sliced_gf* twiddles, bool shared) {
  UNROLLED_FOR(k, M) {
    load(FACTOR + k, high + k, stride);
    if (transposed) {
      load(TERM, low + k, stride);
      add(FACTOR + k, TERM);
      store(FACTOR + k, low + k, stride);
    }
  }
  if (shared) {
    multiply_by_shared(*twiddles);
  } else {
    multiply_by_each(twiddles);
  }
  UNROLLED_FOR(k, M) {
    load(TERM, (transposed ? high : low) + k, stride);
    add(PRODUCT + k, TERM);
    if (!transposed) {
      store(PRODUCT + k, low + k, stride);
      add(PRODUCT + k, FACTOR + k);
    }
    store(PRODUCT + k, high + k, stride);
  }
}

// Where there are enough blocks to fill a register, it takes one butterfly of each, since they
// share a twiddle.
INLINE void run_level(bool transposed, sliced_gf* values, size_t count, const sliced_gf* twiddles,
                      size_t half) {
  pqvp_vector_enable();
  const size_t blocks = count / (2 * half);
  const bool across = SET_VECTOR_LENGTH("e32, m1", blocks) >= SET_VECTOR_LENGTH("e32, m1", half);
  const size_t runs = across ? half : blocks, run_length = across ? blocks : half;
  const size_t step = across ? 2 * half : 1;
  for (size_t run = 0; run < runs; ++run) {
    sliced_gf* first = values + (across ? run : 2 * half * run);
    for (size_t i = 0, length; i < run_length; i += length) {
      length = SET_VECTOR_LENGTH("e32, m1", run_length - i);
      butterflies(transposed, first[i * step], first[i * step + half], step * sizeof *values,
                  twiddles + (across ? run : i), across);
    }
  }
}

void sliced_butterflies(sliced_gf* values, size_t count, const sliced_gf* twiddles, size_t half) {
  run_level(false, values, count, twiddles, half);
}

void sliced_transposed_butterflies(sliced_gf* values, size_t count, const sliced_gf* twiddles,
                                   size_t half) {
  run_level(true, values, count, twiddles, half);
}
