#pragma once

// Thirty-two elements of GF(256), bitsliced: bit l of plane b is bit b of the element in lane l.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { LANES = 32, PLANES = 8 };

struct lanes {
  uint32_t planes[PLANES];
};

// The lanes from `count` up are zero.
void hqc_lanes_from_bytes(struct lanes* out, const uint8_t* bytes, size_t count);

// Lane l gets z^(first + l), or its inverse if the powers descend.
void hqc_lanes_of_powers(struct lanes* out, uint32_t first, bool descending);

uint8_t hqc_lane(const struct lanes* in, size_t lane);

uint8_t hqc_lanes_sum(const struct lanes* in);

// In these, `out` may be any of the inputs.

// out = a b + addend.
void hqc_lanes_multiply_add(struct lanes* out, const struct lanes* a, const struct lanes* b,
                            uint32_t addend);

// out = a factor + addend.
void hqc_lanes_scale_add(struct lanes* out, const struct lanes* a, uint32_t factor,
                         const struct lanes* addend);
