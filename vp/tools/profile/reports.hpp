#pragma once

#include <map>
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

// For the root path of each task, what the reports call it.
using TaskLabels = std::map<u32, std::string>;
// The roots of at most that many tasks, starting with the one that has the most cycles.
std::vector<u32> busiest_tasks(const core::Profile& profile, std::size_t count);
// For a root and each path below it, what that has cost apart from its children.
std::map<u32, core::Cost> own_costs_below(const core::Profile& profile, u32 root);

std::string format_callgrind(const core::Profile& profile, const Firmware& image,
                             const TaskLabels& tasks);
std::string format_flame_graph(const core::Profile& profile, const Firmware& image,
                               const TaskLabels& tasks);
// The ten functions with the most cycles of their own, and then the first few of each task.
std::string format_top_table(const core::Profile& profile, const Firmware& image,
                             const TaskLabels& tasks);

}  // namespace pqvp
