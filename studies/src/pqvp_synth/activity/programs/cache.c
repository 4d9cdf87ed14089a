// Calibrates the compute cache: hits, misses and instructions on random lines.
#include <pqvp/cache.h>

#include "calibration.h"

enum { BYTES = 2048, WORDS = BYTES / 4, FARTHEST = 1 << 20, PLANES = 4 };

static _Alignas(BYTES) uint32_t a[WORDS], b[WORDS], d[WORDS];
// Words that are a whole cache apart evict each other. Start-up need not clear these.
static uint32_t* const far = (uint32_t*)(PQVP_RAM_BASE + 64 * FARTHEST);

static size_t all_lines(void) { return BYTES / cache_line_bytes(); }

static void stores(void) { randomize(a, WORDS / 4); }

static void loads(void) {
  for (int i = 0; i < WORDS / 2; ++i) (void)((volatile uint32_t*)a)[i * 7 % WORDS];
}

static void misses(void) {
  memcpy(far, a, 256);
  memcpy(far + FARTHEST / 4, b, 256);
  for (int round = 0; round < 4; ++round) {
    for (int i = 0; i < 64; i += 16) {
      (void)((volatile uint32_t*)far)[i];
      (void)((volatile uint32_t*)far)[FARTHEST / 4 + i];
    }
  }
}

static void evictions(void) {
  for (int i = 0; i < 256; i += 16) {
    far[i] = random_word();
    far[FARTHEST / 4 + i] = random_word();
  }
}

static void long_operations(void) {
  for (int i = 0; i < 4; ++i) {
    cache_xor(a, a, b, all_lines());
    cache_and(d, a, b, all_lines());
    cache_copy(d, b, all_lines());
  }
}

static void short_operations(void) {
  const size_t row_words = cache_row_lines() * cache_line_bytes() / 4;
  for (size_t i = 0; i < 32; ++i) {
    const size_t at = i * row_words % WORDS;
    cache_xor(a + at, a + at, b + at, 1);
  }
}

static void field_products(void) {
  cache_array_configure(PLANES, 3);
  cache_array_gf_multiply(d, a, b, all_lines() / PLANES);
  cache_array_add(a, a, d, all_lines() / PLANES);
}

int main(int argc, char** argv) {
  static const struct kernel kernels[] = {
      KERNEL(stores),         KERNEL(loads),           KERNEL(misses),
      KERNEL(evictions),      KERNEL(long_operations), KERNEL(short_operations),
      KERNEL(field_products),
  };
  randomize(a, WORDS);
  randomize(b, WORDS);
  const int status = run_kernel(argc, argv, kernels, COUNT(kernels), 8);
  // Otherwise the RTL would write its lines back after the run, where no counter sees it.
  __asm__ volatile("fence.i" ::: "memory");
  return status;
}
