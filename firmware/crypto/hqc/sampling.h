#pragma once

// Ring elements from a SHAKE256 stream.

#include "firmware/crypto/hqc/ring.h"
#include "firmware/crypto/symmetric/sha3.h"

// Starts the stream SHAKE256(seed || domain).
void hqc_stream_start(struct sponge* stream, const uint8_t* seed, size_t bytes, uint8_t domain);

// The public key's uniform element, from a stream of its own.
void hqc_sample_h(struct hqc_dense* h, const uint8_t* seed, size_t seed_bytes, uint8_t domain);

// Round 4's vectors: each position is the remainder of a 32-bit word. Its stream moves in steps of
// eight bytes, so an odd weight skips a word.
void hqc_sample_by_remainder(struct hqc_sparse* out, struct sponge* stream, size_t weight);

// The 2025 version's noise: each position is a 32-bit word scaled down.
void hqc_sample_by_scaling(struct hqc_sparse* out, struct sponge* stream, size_t weight);

// The 2025 version's keys: exactly uniform, from as much of the stream as it takes.
void hqc_sample_by_rejection(struct hqc_sparse* out, struct sponge* stream, size_t weight);
