#pragma once

// TYRCA's instructions, one function each. docs/reference/blocks/tyrca.md gives their meaning.

#include <pqvp/encodings/tyrca.h>
#include <stdint.h>

// Volatile keeps the instructions in order, which the units' hidden state depends on.
#define TYRCA_ISSUE(unit, operation, rs1, rs2)                                              \
  __extension__({                                                                           \
    uint32_t rd;                                                                            \
    __asm__ volatile(".insn r %1, %2, %3, %0, %z4, %z5"                                     \
                     : "=r"(rd)                                                             \
                     : "i"(TYRCA_OPCODE), "i"(unit), "i"(operation), "rJ"(rs1), "rJ"(rs2)); \
    rd;                                                                                     \
  })

// The R-Unit. Call the four in this order; they return words 0, 3, 1 and 2 of the product.

static inline uint32_t tyrca_ring_low(uint32_t a_low, uint32_t b_low) {
  return TYRCA_ISSUE(TYRCA_UNIT_RING, TYRCA_RING_LOW, a_low, b_low);
}

static inline uint32_t tyrca_ring_high(uint32_t a_high, uint32_t b_high) {
  return TYRCA_ISSUE(TYRCA_UNIT_RING, TYRCA_RING_HIGH, a_high, b_high);
}

static inline uint32_t tyrca_ring_middle(uint32_t a_low, uint32_t b_low) {
  return TYRCA_ISSUE(TYRCA_UNIT_RING, TYRCA_RING_MIDDLE, a_low, b_low);
}

static inline uint32_t tyrca_ring_finish(void) {
  return TYRCA_ISSUE(TYRCA_UNIT_RING, TYRCA_RING_FINISH, 0, 0);
}

// The RS-decoder unit. `polynomial` is the field's, of which only the low byte counts.

static inline uint32_t tyrca_gf_clmul0(uint32_t a, uint32_t b) {
  return TYRCA_ISSUE(TYRCA_UNIT_GF, TYRCA_GF_CLMUL0, a, b);
}

static inline uint32_t tyrca_gf_clmul1(uint32_t a, uint32_t b) {
  return TYRCA_ISSUE(TYRCA_UNIT_GF, TYRCA_GF_CLMUL1, a, b);
}

static inline uint32_t tyrca_gf_clmul2(uint32_t a, uint32_t b) {
  return TYRCA_ISSUE(TYRCA_UNIT_GF, TYRCA_GF_CLMUL2, a, b);
}

static inline uint32_t tyrca_gf_clmul3(uint32_t a, uint32_t b) {
  return TYRCA_ISSUE(TYRCA_UNIT_GF, TYRCA_GF_CLMUL3, a, b);
}

static inline uint32_t tyrca_gf_reduce_high(uint32_t x, uint32_t polynomial) {
  return TYRCA_ISSUE(TYRCA_UNIT_GF, TYRCA_GF_REDUCE_HIGH, x, polynomial);
}

static inline uint32_t tyrca_gf_reduce_middle(uint32_t x, uint32_t polynomial) {
  return TYRCA_ISSUE(TYRCA_UNIT_GF, TYRCA_GF_REDUCE_MIDDLE, x, polynomial);
}

static inline uint32_t tyrca_gf_reduce_low(uint32_t x, uint32_t polynomial) {
  return TYRCA_ISSUE(TYRCA_UNIT_GF, TYRCA_GF_REDUCE_LOW, x, polynomial);
}

// The Keccak unit. `index` counts 32-bit words, from 0 to 49.

static inline void tyrca_keccak_write(uint32_t index, uint32_t word) {
  (void)TYRCA_ISSUE(TYRCA_UNIT_KECCAK, TYRCA_KECCAK_WRITE, index, word);
}

static inline void tyrca_keccak_permute(void) {
  (void)TYRCA_ISSUE(TYRCA_UNIT_KECCAK, TYRCA_KECCAK_PERMUTE, 0, 0);
}

static inline uint32_t tyrca_keccak_read(uint32_t index) {
  return TYRCA_ISSUE(TYRCA_UNIT_KECCAK, TYRCA_KECCAK_READ, index, 0);
}

// The whole state. <pqvp/context.h> saves and restores it with these.

// Returns 1 if any bit of the state is set, and otherwise 0.
static inline uint32_t tyrca_state_used(void) {
  return TYRCA_ISSUE(TYRCA_UNIT_STATE, TYRCA_STATE_USED, 0, 0);
}

// Zeroes the state, after which the block counts as unused.
static inline void tyrca_wipe(void) { (void)TYRCA_ISSUE(TYRCA_UNIT_STATE, TYRCA_STATE_WIPE, 0, 0); }

static inline void tyrca_state_write_tu(uint32_t t, uint32_t u) {
  (void)TYRCA_ISSUE(TYRCA_UNIT_STATE, TYRCA_STATE_WRITE_TU, t, u);
}

static inline void tyrca_state_write_ab(uint32_t a, uint32_t b) {
  (void)TYRCA_ISSUE(TYRCA_UNIT_STATE, TYRCA_STATE_WRITE_AB, a, b);
}

static inline uint32_t tyrca_state_read_t(void) {
  return TYRCA_ISSUE(TYRCA_UNIT_STATE, TYRCA_STATE_READ_T, 0, 0);
}

static inline uint32_t tyrca_state_read_u(void) {
  return TYRCA_ISSUE(TYRCA_UNIT_STATE, TYRCA_STATE_READ_U, 0, 0);
}

static inline uint32_t tyrca_state_read_a(void) {
  return TYRCA_ISSUE(TYRCA_UNIT_STATE, TYRCA_STATE_READ_A, 0, 0);
}

static inline uint32_t tyrca_state_read_b(void) {
  return TYRCA_ISSUE(TYRCA_UNIT_STATE, TYRCA_STATE_READ_B, 0, 0);
}
