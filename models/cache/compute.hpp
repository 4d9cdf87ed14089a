#pragma once

#include "models/cache/command.hpp"

namespace pqvp::cache {

// Runs a valid command directly in RAM. Returns the result if it is a comparison.
u32 compute(const Command& command, const RamView& ram);

}  // namespace pqvp::cache
