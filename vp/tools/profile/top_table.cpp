#include <fmt/format.h>

#include <algorithm>

#include "vp/text/text.hpp"
#include "vp/tools/profile/reports.hpp"

namespace pqvp {
namespace {

constexpr std::size_t kRows = 10;
constexpr std::size_t kRowsOfTask = 5;
constexpr std::size_t kMaxTasks = 8;

using ByFunction = std::map<Function, core::Profile::Calls>;

std::string fetch_column(const core::Profile& profile, const std::string& cell) {
  return has_fetch_misses(profile) ? fmt::format(" {:>12}", cell) : "";
}

std::string format_rows(const core::Profile& profile, const ByFunction& totals, u64 cycles,
                        std::size_t count) {
  std::vector<std::pair<Function, core::Profile::Calls>> rows(totals.begin(), totals.end());
  std::ranges::stable_sort(rows, std::greater{},
                           [](const auto& row) { return row.second.cost.cycles; });
  rows.resize(std::min(rows.size(), count));
  const auto whole = static_cast<double>(std::max<u64>(cycles, 1));
  std::string text;
  for (const auto& [function, calls] : rows) {
    const core::Cost& cost = calls.cost;
    text += fmt::format("{:>15} {:>5.1f}% {:>14} {:>11}{} {:>12}  {}\n", with_commas(cost.cycles),
                        100 * static_cast<double>(cost.cycles) / whole,
                        with_commas(cost.stall_cycles()), with_commas(cost.misses),
                        fetch_column(profile, with_commas(cost.fetch_misses)),
                        with_commas(calls.count), function.name);
  }
  return text;
}

ByFunction totals_below(u32 root, const core::Profile& profile, const Firmware& image) {
  ByFunction totals;
  for (const auto& [index, own] : own_costs_below(profile, root)) {
    const core::Profile::Path& path = profile.paths()[index];
    core::Profile::Calls& total = totals[index == root ? Function{"(outside its calls)", 0}
                                                       : function_or_unknown(image, path.entry)];
    total.cost += own;
    total.count += path.calls.count;
  }
  return totals;
}

}  // namespace

std::string format_top_table(const core::Profile& profile, const Firmware& image,
                             const TaskLabels& tasks) {
  ByFunction totals;
  for (const auto& [pc, cost] : profile.by_address()) {
    totals[function_or_unknown(image, pc)].cost += cost;
  }
  for (const auto& [arc, calls] : profile.arcs()) {
    totals[function_or_unknown(image, arc.second)].count += calls.count;
  }
  const auto cycles_of = [&profile](u32 path) { return profile.paths()[path].calls.cost.cycles; };
  std::string text =
      fmt::format("{:>15} {:>6} {:>14} {:>11}{} {:>12}  Function\n", "Own cycles", "Share",
                  "Stalls", "Misses", fetch_column(profile, "Fetch misses"), "Calls");
  text += format_rows(profile, totals, cycles_of(0), kRows);

  for (const u32 root : busiest_tasks(profile, kMaxTasks)) {
    text += fmt::format("In {}:\n", tasks.at(root));
    text += format_rows(profile, totals_below(root, profile, image), cycles_of(root), kRowsOfTask);
  }
  return text;
}

}  // namespace pqvp
