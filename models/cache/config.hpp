#pragma once

#include <vector>

#include "models/common/settings.hpp"

namespace pqvp::cache {

enum class Replacement : u8 { Lru, Fifo, Random };

// By default a step takes one cycle to sense the bit lines, and one to write or move a line.
inline constexpr u32 kStepCycles = 2;

std::vector<SettingSpec> setting_specs();

struct Config {
  explicit Config(const Settings& settings);

  u32 row_lines() const { return banks * partitions; }
  u32 lines() const { return row_lines() * lines_per_partition; }

  u32 line_size;
  u32 banks;
  u32 partitions;
  u32 lines_per_partition;
  u32 refill_cycles;
  u32 write_back_cycles;
  bool overlap_write_back;
  u32 associativity;
  Replacement replacement;
  u32 seed;
  u32 hit_cycles;
  u32 step_cycles;
  u32 offload_cycles;
};

// Throws InputError unless the memory behind the cache consists of whole lines.
void require_whole_lines(AddressRange ram, const Config& config);

}  // namespace pqvp::cache
