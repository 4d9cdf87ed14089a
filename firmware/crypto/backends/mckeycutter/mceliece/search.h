#pragma once

// The search for a seed that gives a key.

#include <pqvp/encodings/mckeycutter.h>
#include <stddef.h>

#include "firmware/crypto/mceliece/hooks.h"
#include "firmware/crypto/mceliece/secret_key.h"

#define SET_NUMBER_OF(set) MCKEYCUTTER_SET_##set
#define SET_NUMBER(set) SET_NUMBER_OF(set)
enum { PARAMETER_SET = SET_NUMBER(MCELIECE_SET) };

// Mckeycutter's secret record, and after it the pivots, which the block does not write.
struct secret_record {
  uint8_t seed[SEED_BYTES];
  uint8_t goppa_polynomial[MCKEYCUTTER_RECORD_PERMUTATION - MCKEYCUTTER_RECORD_POLYNOMIAL];
  struct mceliece_ordering ordering;
};

_Static_assert(offsetof(struct secret_record, ordering.pi) == MCKEYCUTTER_RECORD_PERMUTATION,
               "The block writes the record");

// Makes attempts from `seed` on until one succeeds. The seed is word-aligned, and may be changed.
// Returns false if the block refuses a job.
bool search_for_key(uint8_t public_key[MCELIECE_PUBLIC_KEY_BYTES], struct secret_record* record,
                    uint8_t seed[SEED_BYTES]);
