#pragma once

#include <memory>
#include <string>

#include "models/common/block.hpp"

namespace pqvp {

// A block that gives `rtl` and `model` the same inputs and throws Mismatch where they differ. The
// platform sees only the RTL's side.
std::unique_ptr<Block> make_lockstep(std::string name, std::unique_ptr<Block> rtl,
                                     std::unique_ptr<Block> model, bool compares_cycles = true,
                                     CycleTolerance job_tolerance = {});

}  // namespace pqvp
