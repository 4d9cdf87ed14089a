// Calibrates TYRCA: each unit on random data of several densities, alone and in turn with the
// others.
#include <pqvp/tyrca.h>

#include "calibration.h"

enum { KECCAK_WORDS = 50, FIELD_POLYNOMIAL = 0x1b };

static uint32_t sparse_word(void) { return random_word() & random_word() & random_word(); }
static uint32_t nearly_zero(void) { return random_word() % 8 == 0 ? 1U << random_word() % 32 : 0; }
static uint32_t half_word(void) { return random_word() >> 16; }
static uint32_t byte(void) { return random_word() >> 24; }

static void products(uint32_t (*left)(void), uint32_t (*right)(void)) {
  for (int i = 0; i < 8; ++i) {
    const uint32_t a = left(), b = right();
    tyrca_ring_low(a, b);
    tyrca_ring_high(left(), right());
    tyrca_ring_middle(a, b);
    tyrca_ring_finish();
  }
}

static void dense_products(void) { products(random_word, random_word); }
static void sparse_products(void) { products(sparse_word, random_word); }
static void empty_products(void) { products(nearly_zero, random_word); }
static void empty_products_swapped(void) { products(random_word, nearly_zero); }
static void short_products(void) { products(half_word, half_word); }
static void byte_products(void) { products(byte, byte); }

static void dot_product(void) {
  for (int i = 0; i < 16; ++i) tyrca_ring_high(random_word(), random_word());
}

static void field_product(void) {
  for (int i = 0; i < 8; ++i) {
    const uint32_t a = byte(), b = byte();
    uint32_t x = tyrca_gf_clmul0(a, b);
    x ^= tyrca_gf_clmul1(a, b) << 2;
    x ^= tyrca_gf_clmul2(a, b) << 4;
    x ^= tyrca_gf_clmul3(a, b) << 6;
    x = tyrca_gf_reduce_high(x, FIELD_POLYNOMIAL);
    tyrca_gf_reduce_low(tyrca_gf_reduce_middle(x, FIELD_POLYNOMIAL), FIELD_POLYNOMIAL);
  }
}

static void write_state(void) {
  for (uint32_t i = 0; i < KECCAK_WORDS; ++i) tyrca_keccak_write(i, random_word());
}

static void read_state(void) {
  for (uint32_t i = 0; i < KECCAK_WORDS; ++i) tyrca_keccak_read(i);
}

static void permute(void) { tyrca_keccak_permute(); }

static void absorb(void) {
  write_state();
  permute();
}

static void squeeze(void) {
  permute();
  read_state();
}

static void switch_context(void) {
  tyrca_state_used();
  tyrca_state_read_t();
  tyrca_state_read_u();
  tyrca_state_read_a();
  tyrca_state_read_b();
  tyrca_state_write_tu(random_word(), random_word());
  tyrca_state_write_ab(random_word(), random_word());
}

static void everything(void) {
  absorb();
  read_state();
  dense_products();
  field_product();
}

int main(int argc, char** argv) {
  static const struct kernel kernels[] = {
      KERNEL(dense_products), KERNEL(sparse_products),
      KERNEL(empty_products), KERNEL(empty_products_swapped),
      KERNEL(short_products), KERNEL(byte_products),
      KERNEL(dot_product),    KERNEL(field_product),
      KERNEL(permute),        KERNEL(absorb),
      KERNEL(squeeze),        KERNEL(switch_context),
      KERNEL(everything),
  };
  write_state();
  return run_kernel(argc, argv, kernels, COUNT(kernels), 32);
}
