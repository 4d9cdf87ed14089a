#pragma once

// The Benes network on q bits. In the field's order, bit i belongs to the element whose bits are
// those of i reversed. In the support's order, bit i is bit pi[i] of the field's order.

#include <stdint.h>

#include "firmware/crypto/mceliece/parameters.h"

void benes_to_support_order(uint32_t bits[MCELIECE_Q / 32],
                            const uint8_t control_bits[MCELIECE_CONTROL_BYTES]);
void benes_to_field_order(uint32_t bits[MCELIECE_Q / 32],
                          const uint8_t control_bits[MCELIECE_CONTROL_BYTES]);
