#pragma once

#include <array>

#include "models/common/types.hpp"

namespace pqvp {

inline constexpr unsigned kKeccakRounds = 24;
inline constexpr u32 kShake256Rate = 136;  // In bytes.

// Keccak-f[1600] of FIPS 202. Lane (x, y) is at index x + 5y.
void keccak_permute(std::array<u64, 25>& lanes);

}  // namespace pqvp
