#pragma once

// Classic McEliece's functions for a public key in pieces, without the prefix that a library gives
// them. pieces.h.in describes them.

#include <pqvp/kem.h>

// A state is this many bytes, aligned to eight.
extern const size_t keypair_state_bytes;
extern const size_t enc_state_bytes;

int keypair_start(void* state, uint8_t* secret_key);
int keypair_read(void* state, uint8_t* out, size_t bytes);
int keypair_finish(void* state);

int enc_start(void* state);
int enc_update(void* state, const uint8_t* piece, size_t bytes);
int enc_finish(uint8_t* ciphertext, uint8_t* shared_secret, void* state);
