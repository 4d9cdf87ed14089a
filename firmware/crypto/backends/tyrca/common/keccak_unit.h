#pragma once

// Moves a state to and from TYRCA's Keccak unit. No function leaves anything in the unit that it
// needs later, so each may use the unit without asking.

#include "firmware/crypto/symmetric/hooks.h"

void keccak_unit_load(const uint64_t lanes[KECCAK_LANES]);
void keccak_unit_store(uint64_t lanes[KECCAK_LANES]);
