#include "vp/cost/chip.hpp"

#include <algorithm>
#include <cmath>

#include "vp/config/memory_map.hpp"
#include "vp/config/technology_file.hpp"
#include "vp/cost/block_part.hpp"
#include "vp/cost/sram.hpp"

namespace pqvp::cost {
namespace {

constexpr double kWordBits = 32;
constexpr double kWordBytes = 4;

// Adds a part for each block, and returns what reaches the memories, if that is known.
std::optional<Traffic> add_blocks(Chip& chip, const PlatformConfig& config) {
  std::optional<BlockCost> cache;
  std::optional<Traffic> total = Traffic();
  for (const Section& section : config.sections()) {
    if (!section.enabled() || !section.can_have_rtl()) continue;
    const BlockCost block(chip.technology, section);
    if (section.name == "cache") {
      cache.emplace(block);
      continue;
    }
    chip.parts.push_back(block.part(Traffic()));
    const std::optional<Traffic> traffic = block.traffic({});
    if (!traffic || !total) {
      total.reset();
      continue;
    }
    total->reads.add(traffic->reads);
    total->writes.add(traffic->writes);
    total->fetches.add(traffic->fetches);
  }
  if (!cache) return total;
  chip.parts.push_back(cache->part(total));
  if (!total) return std::nullopt;
  std::optional<Traffic> behind = cache->traffic(*total);
  if (behind) behind->fetches = total->fetches;
  return behind;
}

// A part that is only SRAM, which the caller adds if there are figures.
Part sram_part(const std::string& name, const Technology& technology, double bytes) {
  if (technology.srams.empty()) return {.name = name, .lack = technology.name + " has no [[sram]]"};
  const auto is_listed = [&](const Sram& sram) {
    return sram.width == kWordBits && sram.bytes == bytes;
  };
  return {.name = name,
          .is_interpolated = std::ranges::none_of(technology.srams, is_listed),
          .switching_j = Linear()};
}

// Each fetch reads a word and a tag. A miss also writes a line and its tag.
Part instruction_cache_part(const Technology& technology, const Section& icache) {
  const auto size = static_cast<double>(icache.values.at("size"));
  const auto line_size = static_cast<double>(icache.values.at("line_size"));
  Part part = sram_part(icache.name, technology, size);
  if (!part.switching_j) return part;
  const Linear fetches{0, {{"icache.hits", 1}, {"icache.misses", 1}}};
  add_macros(part, estimate_sram(technology.srams, kWordBits, size), 1, fetches,
             {0, {{"icache.misses", line_size / kWordBytes}}});
  const double tag_bits = kWordBits - std::log2(size) + 1;  // With the valid bit.
  add_macros(part, estimate_sram(technology.srams, tag_bits, size / line_size * tag_bits / 8), 1,
             fetches, {0, {{"icache.misses", 1}}});
  return part;
}

Part memory_part(const Technology& technology, const MemoryConfig& memory,
                 const std::optional<Traffic>& traffic) {
  Part part = sram_part(memory.name, technology, memory.range.size);
  if (!part.switching_j) return part;
  Traffic words = traffic.value_or(Traffic());
  words.reads.add(words.fetches);
  if (!traffic) {
    part.switching_j.reset();
    part.lack = "it serves a block that has no figures";
  }
  add_macros(part, estimate_sram(technology.srams, kWordBits, memory.range.size), 1, words.reads,
             words.writes);
  part.max_clock_hz = part.max_clock_hz.value_or(0) * (memory.wait_states + 1);
  return part;
}

// Counting accesses by address would slow the simulator. So all data is charged to the main memory,
// and all fetches to the memory in which the firmware starts.
void add_memories(Chip& chip, const PlatformConfig& config, const std::optional<Traffic>& total,
                  u32 code_address) {
  const Section& icache = config.section("icache");
  if (icache.enabled()) chip.parts.push_back(instruction_cache_part(chip.technology, icache));
  const std::vector<MemoryConfig> memories = memories_of(config);
  auto code = std::ranges::find_if(
      memories, [&](const MemoryConfig& memory) { return memory.range.contains(code_address, 1); });
  if (code == memories.end()) code = memories.begin();
  for (const MemoryConfig& memory : memories) {
    if (config.value(memory.name, "on_chip") == 0) continue;
    std::optional<Traffic> traffic = &memory == &memories.front() ? total : Traffic();
    if (&memory != &*code) {
      if (traffic) traffic->fetches = {};
    } else if (!total || !traffic) {
      traffic.reset();
    } else if (icache.enabled() && memory.wait_states != 0) {
      const double words = static_cast<double>(icache.values.at("line_size")) / kWordBytes;
      traffic->fetches = {0, {{"icache.misses", words}}};
    } else {
      traffic->fetches = total->fetches;
    }
    chip.parts.push_back(memory_part(chip.technology, memory, traffic));
  }
}

}  // namespace

std::optional<double> Chip::area_mm2() const {
  double sum = 0;
  for (const Part& part : parts) {
    if (!part.area_mm2) return std::nullopt;
    sum += *part.area_mm2;
  }
  return sum;
}

std::optional<double> Chip::max_clock_hz() const {
  double least = HUGE_VAL;
  for (const Part& part : parts) {
    if (!part.is_block) continue;
    if (!part.max_clock_hz) return std::nullopt;
    least = std::min(least, *part.max_clock_hz);
  }
  return least;
}

Chip estimate_chip(const PlatformConfig& config, u32 code_address) {
  Chip chip{load_technology(config), static_cast<double>(config.value("core", "clock"))};
  add_memories(chip, config, add_blocks(chip, config), code_address);
  return chip;
}

}  // namespace pqvp::cost
