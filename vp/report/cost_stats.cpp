#include "vp/report/cost_stats.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

namespace pqvp {
namespace {

using Json = nlohmann::ordered_json;

void add_figures(Json& entry, std::optional<double> seconds, std::optional<double> energy_j,
                 std::optional<double> area_mm2, std::optional<double> max_clock_hz) {
  if (seconds) entry["seconds"] = *seconds;
  if (energy_j) entry["energy_j"] = *energy_j;
  if (area_mm2) entry["area_mm2"] = *area_mm2;
  if (max_clock_hz) entry["max_clock_hz"] = std::floor(*max_clock_hz);
}

}  // namespace

cost::Meter meter_for(const cost::Chip& chip, const Platform& platform) {
  std::vector<std::string> names;
  for (const BlockReport& block : platform.reports()) {
    for (const Counter& counter : block.counters()) {
      names.push_back(block.name + "." + std::string(counter.name));
    }
  }
  return {chip, names, platform.blocks().counts_instructions()};
}

void add_cost(const cost::Meter& meter, const Platform& platform, Json& stats) {
  std::vector<u64> counters;
  for (const BlockReport& block : platform.reports()) {
    for (const Counter& counter : block.counters()) counters.push_back(counter.value);
  }
  const core::Totals& totals = platform.hart().state().totals;
  const cost::Counts counts{totals.cycles, totals.events[core::kRetired], counters};
  const cost::Chip& chip = meter.chip();
  add_figures(stats, meter.seconds(counts), meter.energy_j(counts), chip.area_mm2(),
              chip.max_clock_hz());

  Json cost = {{"technology", chip.technology.name},
               {"sha256", chip.technology.sha256},
               {"interpolated", Json::array()},
               {"missing", Json::array()}};
  for (std::size_t i = 0; i < chip.parts.size(); ++i) {
    const cost::Part& part = chip.parts[i];
    Json entry = Json::object();
    add_figures(entry, meter.busy_seconds(i, counts), meter.energy_j(i, counts), part.area_mm2,
                part.max_clock_hz);
    if (part.area_mm2) entry["interpolated"] = part.is_interpolated;
    if (stats["blocks"].contains(part.name)) stats["blocks"][part.name].update(entry);
    if (part.area_mm2) {
      entry["sram_mm2"] = part.sram_mm2;
      entry["leakage_j"] = part.leakage_w * meter.seconds(counts);
    }
    if (part.is_interpolated) cost["interpolated"].push_back(part.name);
    if (!meter.lack(i).empty()) {
      entry["why_missing"] = meter.lack(i);
      cost["missing"].push_back(part.name);
    }
    cost["parts"][part.name] = std::move(entry);
  }
  stats["cost"] = std::move(cost);
}

}  // namespace pqvp
