#pragma once

#include "models/cache/command.hpp"

namespace pqvp::cache {

// Does a command that has no defect, straight in RAM. Returns the answer of a comparison.
u32 compute(const Command& command, const RamView& ram);

}  // namespace pqvp::cache
