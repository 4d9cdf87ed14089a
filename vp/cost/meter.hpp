#pragma once

#include <span>

#include "vp/cost/chip.hpp"

namespace pqvp::cost {

// What has been counted in a run or a region. The counters are in the order that a Meter was given.
struct Counts {
  u64 cycles = 0;
  u64 instructions = 0;
  std::span<const u64> counters;
};

// Turns counts into time and energy, once the run is over.
class Meter {
 public:
  // Each name is INSTANCE.COUNTER.
  Meter(const Chip& chip, const std::vector<std::string>& names, bool knows_instructions);

  const Chip& chip() const { return chip_; }
  double seconds(const Counts& counts) const {
    return static_cast<double>(counts.cycles) / chip_.clock_hz;
  }
  // Empty if that of a part is.
  std::optional<double> energy_j(const Counts& counts) const;
  // These three take an index of the chip's parts. The energy includes the leakage.
  std::optional<double> energy_j(std::size_t part, const Counts& counts) const;
  std::optional<double> busy_seconds(std::size_t part, const Counts& counts) const;
  const std::string& lack(std::size_t part) const { return parts_[part].lack; }

 private:
  // A Linear whose names have been looked up.
  struct Sum {
    double for_cycle = 0;
    double for_instruction = 0;
    std::vector<std::pair<std::size_t, double>> for_counters;

    double of(const Counts& counts) const;
  };
  struct Sums {
    std::optional<Sum> busy_cycles;
    std::optional<Sum> switching_j;
    std::string lack;
  };

  const Chip& chip_;
  std::vector<Sums> parts_;
};

}  // namespace pqvp::cost
