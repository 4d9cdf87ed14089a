#include "vp/platform/memories.hpp"

#include <fmt/format.h>

#include "models/common/errors.hpp"

namespace pqvp {
namespace {

// The engines add offsets to host addresses, which must not wrap round; see WindowTable.
constexpr u32 kCachedMargin = 4096;

bool has_cache(const PlatformConfig& config) { return config.section("cache").enabled(); }

void require_cacheable(const MemoryConfig& memory) {
  const auto [base, size] = memory.range;
  if (!memory.writable) {
    throw InputError(
        fmt::format("the cache cannot stand in front of {}, which is read-only; set "
                    "cache.enabled = false",
                    memory.name));
  }
  if (base >= kCachedMargin && u64{base} + size <= u64{~0U} + 1 - kCachedMargin) return;
  throw InputError(fmt::format(
      "behind the cache, {} must lie 4 KiB or more from both ends of the address space; move it, "
      "or set cache.enabled = false",
      memory.name));
}

}  // namespace

std::vector<core::MemoryTiming> memory_timing(const PlatformConfig& config) {
  std::vector<core::MemoryTiming> timing;
  for (const MemoryConfig& memory : memories_of(config)) {
    timing.push_back({.addresses = memory.range,
                      .wait_states = memory.wait_states,
                      .has_one_port = memory.ports == 1,
                      .is_behind_cache = timing.empty() && has_cache(config)});
  }
  return timing;
}

core::InstructionCacheConfig instruction_cache_of(const PlatformConfig& config) {
  if (!config.section("icache").enabled()) return {};
  return {static_cast<u32>(config.value("icache", "size")),
          static_cast<u32>(config.value("icache", "line_size"))};
}

Settings settings_with_wait_states(const PlatformConfig& config, const Section& block) {
  Settings settings = block.values;
  if (block.name != "cache") return settings;
  const u64 wait = settings.at("line_size") / 4 * memories_of(config).front().wait_states;
  settings.at("refill_cycles") += wait;
  settings.at("write_back_cycles") += wait;
  return settings;
}

std::vector<CountedMemory> counted_memories(const PlatformConfig& config) {
  std::vector<CountedMemory> counted;
  if (config.section("icache").enabled()) counted.push_back({"icache"});
  u32 index = 0;
  for (const MemoryConfig& memory : memories_of(config)) {
    if (memory.ports == 1) counted.push_back({memory.name, index});
    ++index;
  }
  return counted;
}

Memories::Memory::Memory(const MemoryConfig& config)
    : range(config.range),
      ram(config.name.c_str(), range.size, config.writable),
      link({range.base, ram.bytes()}, config.writable) {}

Memories::Memories(const PlatformConfig& config, Bus& bus, core::Core& core)
    : core_(core), has_cache_(has_cache(config)) {
  for (const MemoryConfig& settings : memories_of(config)) {
    Memory& memory = memories_.emplace_back(settings);
    if (memories_.size() == 1 && has_cache_) {
      require_cacheable(settings);
      continue;
    }
    bus.map(memory.range.base, memory.range.size, memory.ram.socket);
  }
}

void Memories::attach_to_core() {
  for (std::size_t i = has_cache_ ? 1 : 0; i < memories_.size(); ++i) {
    core_.attach(memories_[i].link, memories_[i].range);
  }
}

AddressRange Memories::span() const {
  u32 base = ~0U;
  u64 end = 0;
  for (const Memory& memory : memories_) {
    base = std::min(base, memory.range.base);
    end = std::max(end, u64{memory.range.base} + memory.range.size);
  }
  return {base, static_cast<u32>(std::min<u64>(end - base, ~3U))};
}

MemoryTarget& Memories::dma_port(MemoryTarget& link) {
  return dma_ports_.emplace_back(*this, link);
}

std::optional<u32> Memories::DmaPort::transfer(Access access, u32 address, std::span<u8> data,
                                               u64 cycle) {
  const auto holds_it = [&](const Memory& memory) {
    return memory.range.contains(address, static_cast<u32>(data.size()));
  };
  if (std::ranges::none_of(memories_.memories_, holds_it)) return std::nullopt;
  const std::optional<u32> own_wait = link_.transfer(access, address, data, cycle);
  if (!own_wait) return own_wait;
  // RTL shows its request only once the core has had that cycle. So all DMA takes the port a cycle
  // later, which keeps it ahead of the core.
  core::MemorySystem& timing = memories_.core_.memories();
  return static_cast<u32>(timing.serve(core::Requester::Dma, timing.data_demand(address, *own_wait),
                                       static_cast<i64>(cycle) + 1));
}

}  // namespace pqvp
