#pragma once

#include "vp/config/platform_config.hpp"
#include "vp/cost/technology.hpp"

namespace pqvp::cost {

// The counter of the whole platform. Any other is named INSTANCE.COUNTER.
inline constexpr std::string_view kCycles = "cycles";

// A block, a memory or the instruction cache. A figure that the technology lacks is empty.
struct Part {
  std::string name;
  bool is_block = false;
  std::optional<double> area_mm2;
  double sram_mm2 = 0;  // Within that area.
  std::optional<double> max_clock_hz;
  double leakage_w = 0;
  bool is_interpolated = false;
  std::optional<Linear> busy_cycles;
  std::optional<Linear> switching_j;
  std::string lack;  // Why a figure is empty.
};

// What a platform costs in a technology, whatever it runs.
struct Chip {
  Technology technology;
  double clock_hz = 0;
  std::vector<Part> parts;

  // Each is empty if a part lacks its figure. Only blocks limit the clock, since the platform says
  // how long its memories take.
  std::optional<double> area_mm2() const;
  std::optional<double> max_clock_hz() const;
};

// Fetches go to the memory that holds `code_address`. Throws InputError.
Chip estimate_chip(const PlatformConfig& config, u32 code_address = 0);

}  // namespace pqvp::cost
