#pragma once

// Bitsliced AES. A slice is a whole register with one bit of the state for many blocks: 32 in each
// element. A state is 128 slices, in the order of a block's bits. The type must be e32, m1.
//
// A key is added on the way into an S-box, and has a word for each slice. The S-boxes leave out
// their constant, 0x63, which the next key must make up for.

#include <stdint.h>

enum { STATE_BITS = 128 };

// Key, SubBytes, ShiftRows and MixColumns.
void frodo_sliced_round(uint32_t* to, const uint32_t* from, const uint32_t key[STATE_BITS]);

// The same without MixColumns.
void frodo_sliced_last_round(uint32_t* to, const uint32_t* from, const uint32_t key[STATE_BITS]);

// Transposes the 32 slices of a column, which it overwrites, and adds a word of the last key. Bit i
// of element e belongs at out + i * row_bytes + 16 * e.
void frodo_store_sliced_column(void* out, uint32_t* slices, uint32_t key, uint32_t row_bytes);
