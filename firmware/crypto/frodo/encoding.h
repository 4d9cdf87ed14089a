#pragma once

// Matrices as bytes, and messages as matrices.

#include <stddef.h>

#include "firmware/crypto/frodo/matrix.h"

#define FRODO_PACKED_BYTES(entries) ((entries) * FRODO_MODULUS_BITS / 8)

// Entries modulo q, most significant bit first. `count` is a multiple of 8.
void frodo_pack(uint8_t* bytes, const uint16_t* entries, size_t count);
void frodo_unpack(uint16_t* entries, const uint8_t* bytes, size_t count);

// Adds the message to the top bits of the entries.
void frodo_add_message(struct frodo_square* matrix, const uint8_t message[FRODO_SECRET_BYTES]);

// Rounds each entry to its top bits.
void frodo_decode(uint8_t message[FRODO_SECRET_BYTES], const struct frodo_square* matrix);
