#pragma once

#include <nlohmann/json_fwd.hpp>

#include "vp/cost/meter.hpp"
#include "vp/platform/platform.hpp"

namespace pqvp {

// For counters in the order of Platform::reports(), which is also that of a region's.
cost::Meter meter_for(const cost::Chip& chip, const Platform& platform);

// Adds the time, energy, area and clock of the run and of its blocks, and the field `cost`.
void add_cost(const cost::Meter& meter, const Platform& platform, nlohmann::ordered_json& stats);

}  // namespace pqvp
