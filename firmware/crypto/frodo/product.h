#pragma once

// Kernel: the two forms that FrodoKEM's matrix products take.
//
// A passes by eight rows at a time, while one matrix stays for the whole product. That one is
// *held*, so that a back end can keep it in a memory of its own.

#include <stddef.h>

#include "firmware/crypto/frodo/matrix.h"

// Returns the matrix to work on in place of this one, until the next is held.
struct frodo_wide* frodo_hold(struct frodo_wide* matrix);

// Brings the held matrix's changes back to the one that it stands for.
void frodo_write_back(struct frodo_wide* matrix);

// sum += rows * transpose(held), where `sum` is 8 x 8.
void frodo_add_dot_products(uint16_t sum[FRODO_SQUARE_ENTRIES], const struct frodo_wide* rows,
                            const struct frodo_wide* held);

// held += (eight columns of `factors`, from `column` on) * rows.
void frodo_add_scaled_rows(struct frodo_wide* held, const struct frodo_wide* factors, size_t column,
                           const struct frodo_wide* rows);
