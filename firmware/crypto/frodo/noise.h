#pragma once

// Small samples from a stream of the set's hash function.

#include "firmware/crypto/symmetric/sha3.h"

enum { FRODO_KEY_DOMAIN = 0x5f, FRODO_ENCRYPTION_DOMAIN = 0x96 };

void frodo_noise_start(struct sponge* stream, uint8_t domain, const uint8_t* seed, size_t bytes);

// Negative samples are in two's complement.
void frodo_noise_sample(uint16_t* samples, size_t count, struct sponge* stream);
