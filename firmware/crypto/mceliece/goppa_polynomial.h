#pragma once

#include <stdbool.h>

#include "firmware/crypto/mceliece/field.h"

// Kernel: the minimal polynomial g of `beta`, an element of GF(2^m)[y]/F(y), with its leading 1.
// False if its degree is below t.
bool mceliece_goppa_polynomial(gf g[MCELIECE_T + 1], const gf beta[MCELIECE_T]);
