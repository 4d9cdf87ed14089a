#pragma once

#include "vp/cost/technology.hpp"

namespace pqvp::cost {

// A macro of any shape, from a table that is not empty. Each figure follows a power law between
// neighbours, first in size and then in width.
Sram estimate_sram(const std::vector<Sram>& table, double width, double bytes);

}  // namespace pqvp::cost
