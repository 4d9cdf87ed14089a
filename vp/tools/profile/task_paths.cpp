#include <algorithm>

#include "vp/tools/profile/reports.hpp"

namespace pqvp {

std::vector<u32> busiest_tasks(const core::Profile& profile, std::size_t count) {
  std::vector<u32> roots;
  for (const auto& [number, task] : profile.tasks()) roots.push_back(task.root);
  std::ranges::stable_sort(roots, std::greater{}, [&profile](u32 root) {
    return profile.paths()[root].calls.cost.cycles;
  });
  roots.resize(std::min(roots.size(), count));
  return roots;
}

std::map<u32, core::Cost> own_costs_below(const core::Profile& profile, u32 root) {
  const std::vector<core::Profile::Path>& paths = profile.paths();
  std::map<u32, core::Cost> costs = {{root, paths[root].calls.cost}};
  for (u32 index = root + 1; index < paths.size(); ++index) {
    const auto parent = costs.find(paths[index].parent);
    if (parent == costs.end()) continue;
    parent->second = parent->second - paths[index].calls.cost;
    costs[index] = paths[index].calls.cost;
  }
  return costs;
}

}  // namespace pqvp
