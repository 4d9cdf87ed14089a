#pragma once

#include <array>

#include "models/vector/state.hpp"

namespace pqvp::vector {

// One computation, with its operands looked up.
struct Work {
  bool is_active(u32 index) const { return mask == nullptr || mask_bit(mask, index); }

  State& state;
  u8* vd;
  const u8* vs2;
  const u8* vs1;   // Null if `scalar` takes its place.
  const u8* mask;  // v0, or null if vm is set.
  u32 scalar;
};

// Returns what goes to a register of the core, if anything does.
using Kernel = u32 (*)(const Work& work);
// Indexed by SEW. Null where that SEW would make an element too wide or too narrow.
using Kernels = std::array<Kernel, kMaxWidth + 1>;

}  // namespace pqvp::vector
