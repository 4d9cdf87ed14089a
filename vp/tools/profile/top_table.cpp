#include <fmt/format.h>

#include <algorithm>

#include "vp/text/text.hpp"
#include "vp/tools/profile/reports.hpp"

namespace pqvp {

std::string format_top_table(const core::Profile& profile, const Firmware& image) {
  constexpr std::size_t kRows = 10;
  std::map<Function, core::Profile::Calls> totals;
  for (const auto& [pc, cost] : profile.by_address()) {
    totals[function_or_unknown(image, pc)].cost += cost;
  }
  for (const auto& [arc, calls] : profile.arcs()) {
    totals[function_or_unknown(image, arc.second)].count += calls.count;
  }
  std::vector<std::pair<Function, core::Profile::Calls>> rows(totals.begin(), totals.end());
  std::ranges::stable_sort(rows, std::greater{},
                           [](const auto& row) { return row.second.cost.cycles; });
  rows.resize(std::min(rows.size(), kRows));

  const auto whole =
      static_cast<double>(std::max<u64>(profile.paths().front().calls.cost.cycles, 1));
  const auto fetch_column = [&profile](const std::string& cell) {
    return has_fetch_misses(profile) ? fmt::format(" {:>12}", cell) : "";
  };
  std::string text =
      fmt::format("{:>15} {:>6} {:>14} {:>11}{} {:>12}  Function\n", "Own cycles", "Share",
                  "Stalls", "Misses", fetch_column("Fetch misses"), "Calls");
  for (const auto& [function, calls] : rows) {
    const core::Cost& cost = calls.cost;
    text += fmt::format("{:>15} {:>5.1f}% {:>14} {:>11}{} {:>12}  {}\n", with_commas(cost.cycles),
                        100 * static_cast<double>(cost.cycles) / whole,
                        with_commas(cost.stall_cycles()), with_commas(cost.misses),
                        fetch_column(with_commas(cost.fetch_misses)), with_commas(calls.count),
                        function.name);
  }
  return text;
}

}  // namespace pqvp
