#include "models/cache/config.hpp"

#include <fmt/format.h>

#include "models/common/bit_lines.hpp"
#include "models/common/errors.hpp"
#include "models/common/latency.hpp"

namespace pqvp::cache {
namespace {

SettingSpec hit_cycles_spec() {
  return {"hit_cycles",
          Unit::Cycles,
          0,
          0,
          1000,
          "Extra cycles for a load or store that hits; the RTL has 0"};
}

SettingSpec step_cycles_spec() {
  return {"step_cycles", Unit::Cycles,
          kStepCycles,   1,
          1000,          "The time of a step on the bit lines; the RTL has 2"};
}

}  // namespace

std::vector<SettingSpec> setting_specs() {
  const auto power_of_two = [](SettingSpec spec) {
    spec.power_of_two = true;
    return spec;
  };
  return {
      power_of_two({"line_size", Unit::Bytes, 64, 16, 256, "The size of a line"}),
      power_of_two({"banks", Unit::Count, 1, 1, 8, "Banks that compute in parallel"}),
      power_of_two({"partitions", Unit::Count, 8, 1, 32, "Block partitions in a bank"}),
      power_of_two({"lines_per_partition", Unit::Count, 1024, 16, 1024,
                    "Lines in a partition, which set the cache's size; the paper calls them ways"}),
      {"refill_cycles", Unit::Cycles, 32, 1, 10'000, "The time to read a line from RAM"},
      {"write_back_cycles", Unit::Cycles, 32, 1, 10'000, "The time to write a line to RAM"},
      {"overlap_write_back", Unit::Flag, 0, 0, 1,
       "Whether a dirty line's write-back overlaps the refill that evicts it"},
      power_of_two({"associativity", Unit::Count, 1, 1, 16, "Lines in a set; the RTL has 1"}),
      {"replacement", Unit::Choice, 0, 0, 2, "The eviction policy", {"lru", "fifo", "random"}},
      {"seed", Unit::Count, 1, 0, 0xffffffff, "The seed for random replacement"},
      hit_cycles_spec(),
      step_cycles_spec(),
      offload_cycles_spec(),
      bit_line_area_spec(8),  // Aga et al., HPCA 2017.
      bit_line_energy_spec(),
  };
}

Config::Config(const Settings& settings)
    : line_size(static_cast<u32>(settings.at("line_size"))),
      banks(static_cast<u32>(settings.at("banks"))),
      partitions(static_cast<u32>(settings.at("partitions"))),
      lines_per_partition(static_cast<u32>(settings.at("lines_per_partition"))),
      refill_cycles(static_cast<u32>(settings.at("refill_cycles"))),
      write_back_cycles(static_cast<u32>(settings.at("write_back_cycles"))),
      overlap_write_back(settings.at("overlap_write_back") != 0),
      associativity(static_cast<u32>(settings.at("associativity"))),
      replacement(static_cast<Replacement>(settings.at("replacement"))),
      seed(static_cast<u32>(settings.at("seed"))),
      hit_cycles(latency_in(settings, hit_cycles_spec())),
      step_cycles(latency_in(settings, step_cycles_spec())),
      offload_cycles(latency_in(settings, offload_cycles_spec())) {}

void require_whole_lines(AddressRange ram, const Config& config) {
  if ((ram.base | ram.size) % config.line_size == 0) return;
  throw InputError(fmt::format("ram.{} must be a multiple of the cache's {}-byte lines",
                               ram.size % config.line_size != 0 ? "size" : "base",
                               config.line_size));
}

}  // namespace pqvp::cache
