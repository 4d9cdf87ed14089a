#pragma once

// keccak_round.inc keeps these lanes complemented, as the designers suggest, which leaves one NOT
// in a plane of chi where there would be five.
#define KECCAK_COMPLEMENTED_LANES (1 << 1 | 1 << 2 | 1 << 8 | 1 << 12 | 1 << 17 | 1 << 20)
