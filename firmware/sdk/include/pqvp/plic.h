#pragma once

#include <stdint.h>

// A source interrupts only while its priority, from 1 to 7, is above the threshold.
void pqvp_plic_enable(uint32_t source, uint32_t priority);
void pqvp_plic_disable(uint32_t source);
void pqvp_plic_set_threshold(uint32_t threshold);

// Returns the most urgent pending source, even one below the threshold, or 0. It stays silent until
// it is completed.
uint32_t pqvp_plic_claim(void);
// The PLIC ignores this for a source that is disabled, so complete it first.
void pqvp_plic_complete(uint32_t source);
