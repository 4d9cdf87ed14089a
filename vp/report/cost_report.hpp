#pragma once

#include "vp/cost/chip.hpp"

namespace pqvp {

// A table of the parts' area and clock, for `pqvp describe`.
std::string describe_cost(const cost::Chip& chip);

// The warning for a clock that some block does not reach.
std::optional<std::string> check_clock(const cost::Chip& chip);

}  // namespace pqvp
