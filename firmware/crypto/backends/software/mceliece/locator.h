#pragma once

#include "firmware/crypto/mceliece/field.h"

// Kernel: Berlekamp-Massey. Returns the length of the shortest recurrence of the syndromes if that
// is at most t, and else some greater number. The locator is the recurrence reversed at t, without
// its leading 1.
uint32_t mceliece_locator(gf locator[MCELIECE_T], const gf syndromes[2 * MCELIECE_T]);
