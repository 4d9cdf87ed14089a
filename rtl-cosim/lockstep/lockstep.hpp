#pragma once

#include <memory>
#include <string>

#include "models/common/block.hpp"
#include "models/common/errors.hpp"
#include "models/verification/coverage.hpp"

namespace pqvp {

struct LockstepRules {
  bool compares_cycles = true;
  CycleTolerance job_tolerance;
  // A user's RTL may make any choice that the block's specification allows. Ours must make the
  // model's, which finds more of its bugs.
  bool allows_choices = false;
  std::function<u32(u32 offset)> unchecked_bits;
  Covergroup* coverage = nullptr;
  std::function<Mismatch::Origin()> locate;
  std::function<std::optional<u32>(u32 offset, u32 value)> refused_like;
};

// A block that gives `rtl` and `model` the same inputs and throws Mismatch where they differ. The
// platform sees only the RTL's side.
std::unique_ptr<Block> make_lockstep(std::string name, std::unique_ptr<Block> rtl,
                                     std::unique_ptr<Block> model, LockstepRules rules = {});

}  // namespace pqvp
