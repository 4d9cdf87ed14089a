#include "vp/report/cost_report.hpp"

#include <fmt/ranges.h>

#include <cmath>

namespace pqvp {
namespace {

// Rounded down, so that a limit is never shown as equal to a clock above it.
std::string megahertz(double hertz) {
  const double steps = hertz < 1e7 ? 100 : 1;
  return fmt::format("{} MHz", std::floor(hertz / 1e6 * steps) / steps);
}

std::string cost_row(std::string_view name, std::optional<double> area_mm2,
                     std::optional<double> max_clock_hz, std::string_view remark) {
  std::string row = fmt::format("  {:<14}{:>14}{:>12}  {}", name,
                                area_mm2 ? fmt::format("{:.4f} mm2", *area_mm2) : "",
                                max_clock_hz ? megahertz(*max_clock_hz) : "", remark);
  return row.erase(row.find_last_not_of(' ') + 1) + "\n";
}

}  // namespace

std::string describe_cost(const cost::Chip& chip) {
  std::string text = fmt::format("Area and highest clock in {}\n", chip.technology.name);
  for (const cost::Part& part : chip.parts) {
    std::vector<std::string> remarks;
    if (part.is_interpolated) remarks.emplace_back("interpolated");
    if (!part.lack.empty()) remarks.push_back((part.area_mm2 ? "no energy: " : "") + part.lack);
    text += cost_row(part.name, part.area_mm2, part.max_clock_hz,
                     fmt::to_string(fmt::join(remarks, "; ")));
  }
  return text + cost_row("(the platform)", chip.area_mm2(), chip.max_clock_hz(),
                         chip.area_mm2() ? "at the clock of its slowest block"
                                         : "needs the figures of every part");
}

std::optional<std::string> check_clock(const cost::Chip& chip) {
  std::vector<std::string> limits;
  for (const cost::Part& part : chip.parts) {
    if (!part.is_block || !part.max_clock_hz || *part.max_clock_hz >= chip.clock_hz) continue;
    limits.push_back(fmt::format("{} ({}{})", part.name, part.is_interpolated ? "about " : "",
                                 megahertz(*part.max_clock_hz)));
  }
  if (limits.empty()) return std::nullopt;
  return fmt::format(
      "core.clock is {} MHz, above the limit in {} of {}; lower it for times that a chip could "
      "reach",
      chip.clock_hz / 1e6, chip.technology.name, fmt::join(limits, ", "));
}

}  // namespace pqvp
