#include "vp/cost/meter.hpp"

#include <algorithm>

namespace pqvp::cost {

Meter::Meter(const Chip& chip, const std::vector<std::string>& names, bool knows_instructions)
    : chip_(chip) {
  const auto look_up = [&](const std::optional<Linear>& linear,
                           std::string& lack) -> std::optional<Sum> {
    if (!linear) return std::nullopt;
    Sum sum;
    for (const auto& [name, weight] : linear->weights) {
      const auto counter = std::ranges::find(names, name);
      if (counter != names.end()) {
        sum.for_counters.emplace_back(counter - names.begin(), weight);
      } else if (name == kCycles) {
        sum.for_cycle = weight;
      } else if (name == "core.instructions" && knows_instructions) {
        sum.for_instruction = weight;
      } else {
        lack = "the run has no counter " + name;
        return std::nullopt;
      }
    }
    return sum;
  };
  for (const Part& part : chip.parts) {
    Sums& sums = parts_.emplace_back(Sums{.lack = part.lack});
    std::string no_busy_counter;  // Many blocks have none.
    sums.busy_cycles = look_up(part.busy_cycles, no_busy_counter);
    sums.switching_j = look_up(part.switching_j, sums.lack);
  }
}

double Meter::Sum::of(const Counts& counts) const {
  double sum = for_cycle * static_cast<double>(counts.cycles) +
               for_instruction * static_cast<double>(counts.instructions);
  for (const auto& [index, weight] : for_counters) {
    if (index < counts.counters.size()) sum += weight * static_cast<double>(counts.counters[index]);
  }
  // A term may take back what another has charged, and a short region can see only the first.
  return std::max(sum, 0.0);
}

std::optional<double> Meter::energy_j(const Counts& counts) const {
  double sum = 0;
  for (std::size_t part = 0; part < parts_.size(); ++part) {
    const std::optional<double> energy = energy_j(part, counts);
    if (!energy) return std::nullopt;
    sum += *energy;
  }
  return sum;
}

std::optional<double> Meter::energy_j(std::size_t part, const Counts& counts) const {
  const std::optional<Sum>& switching = parts_[part].switching_j;
  if (!switching) return std::nullopt;
  return switching->of(counts) + chip_.parts[part].leakage_w * seconds(counts);
}

std::optional<double> Meter::busy_seconds(std::size_t part, const Counts& counts) const {
  const std::optional<Sum>& busy = parts_[part].busy_cycles;
  return busy ? std::optional(busy->of(counts) / chip_.clock_hz) : std::nullopt;
}

}  // namespace pqvp::cost
