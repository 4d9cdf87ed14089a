#include "vp/loader/fit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "models/common/errors.hpp"
#include "vp/config/memory_map.hpp"

namespace pqvp {
namespace {

std::string advise_on(u32 address, const PlatformConfig& config) {
  const Section* const there = instance_at(config, address);
  if (there != nullptr && !there->enabled()) return config.explain_absence(there->name);
  if (there != nullptr && there->block != nullptr) {
    return fmt::format("it does not fit in the memory of {}", there->name);
  }
  // The memory that the address lies in or past.
  std::optional<MemoryConfig> below;
  for (const MemoryConfig& memory : memories_of(config)) {
    if (memory.range.base > address || (below && below->range.base > memory.range.base)) continue;
    below = memory;
  }
  return "give the --platform that it was built for, " +
         (below ? fmt::format("link it lower, or raise {}.size", below->name)
                : fmt::format("or link it at {:#010x}", ram_of(config).base));
}

[[noreturn]] void refuse_place(const Image& image, const std::string& what,
                               const std::string& advice, const PlatformConfig& config) {
  throw InputError(fmt::format("{}: {} is outside {}; {}. The memory map is\n{}", image.name(),
                               what, memories_of(config).size() == 1 ? "RAM" : "the memories",
                               advice, describe_memory_map(config)));
}

// `map` is in the order of its addresses. A segment may run on into a memory that adjoins.
bool fits(const Segment& segment, const std::vector<AddressWindow>& map) {
  u64 next = segment.address;
  for (const AddressWindow& window : map) {
    if (!window.range.contains(static_cast<u32>(next), 1)) continue;
    // A NOLOAD section gives names to a device's registers, and has nothing to load there.
    if (!window.is_memory) return next == segment.address && segment.bytes.empty();
    next = u64{window.range.base} + window.range.size;
    if (next >= segment.address + segment.size) return true;
  }
  return false;
}

void require_entry(const Image& image, const PlatformConfig& config) {
  const u32 entry = image.entry();
  if (!can_run_from(config, entry)) {
    const Section* const there = instance_at(config, entry);
    const bool is_block = there != nullptr && there->block != nullptr;
    refuse_place(image, fmt::format("the entry point {:#010x}", entry),
                 is_block ? "code cannot run from a block" : advise_on(entry, config), config);
  }
  if (entry % 2 != 0) throw InputError(image.name() + ": the entry point is an odd address");
}

}  // namespace

void require_fit(const Firmware& firmware, const PlatformConfig& config) {
  const std::vector<AddressWindow> map = memory_map(config);
  for (const auto& image : firmware.images()) {
    for (const Segment& segment : image->segments()) {
      if (fits(segment, map)) continue;
      refuse_place(*image,
                   fmt::format("{} ({:#010x}-{:#010x})", segment.label, segment.address,
                               segment.address + segment.size - 1),
                   advise_on(segment.address, config), config);
    }
  }
  if (config.value("core", "reset") == kUnset) require_entry(firmware.main(), config);
}

}  // namespace pqvp
