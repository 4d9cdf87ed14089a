#pragma once

#include <string>

#include "models/core/profile/profile.hpp"
#include "vp/loader/firmware.hpp"

namespace pqvp {

// All the code that has no symbol counts as one function.
inline Function function_or_unknown(const Firmware& image, u32 address) {
  return image.symbol_at(address).value_or(Function{"(no symbol)", 0});
}

// The reports have a column for the instruction cache only if the run has used one.
inline bool has_fetch_misses(const core::Profile& profile) {
  return profile.paths().front().calls.cost.fetch_misses != 0;
}

std::string format_callgrind(const core::Profile& profile, const Firmware& image);
std::string format_flame_graph(const core::Profile& profile, const Firmware& image);
// The ten functions with the most cycles of their own.
std::string format_top_table(const core::Profile& profile, const Firmware& image);

}  // namespace pqvp
