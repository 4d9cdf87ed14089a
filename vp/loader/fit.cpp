#include "vp/loader/fit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "models/common/errors.hpp"
#include "vp/config/memory_map.hpp"

namespace pqvp {
namespace {

std::string advise_on(u32 address, const PlatformConfig& config) {
  if (const BlockType* block = block_at(address)) {
    return config.section(block->name).enabled()
               ? fmt::format("it does not fit in the memory of {}", block->name)
               : config.explain_absence(block->name);
  }
  return address < kRamBase ? "link it at 0x80000000" : "link it lower, or raise ram.size";
}

}  // namespace

void require_fit(const ElfImage& image, const PlatformConfig& config) {
  const auto refusal = [&](const std::string& what, const std::string& advice) {
    return InputError(fmt::format("{}: {} is outside RAM; {}. The memory map is\n{}", image.name(),
                                  what, advice, describe_memory_map(config)));
  };
  for (const Segment& segment : image.segments()) {
    const auto holds_it = [&segment](const AddressWindow& window) {
      // A NOLOAD section gives names to a device's registers, and has nothing to load there.
      if (!window.is_memory && segment.bytes.empty())
        return window.range.contains(segment.address, 1);
      return window.is_memory &&
             window.range.contains(segment.address, static_cast<u32>(segment.size));
    };
    if (std::ranges::any_of(memory_map(config), holds_it)) continue;
    throw refusal(fmt::format("segment {} ({:#010x}-{:#010x})", segment.index, segment.address,
                              segment.address + segment.size - 1),
                  advise_on(segment.address, config));
  }
  if (!ram_of(config).contains(image.entry(), 2)) {
    throw refusal(fmt::format("the entry point {:#010x}", image.entry()),
                  block_at(image.entry()) != nullptr ? "code runs only from RAM"
                                                     : advise_on(image.entry(), config));
  }
  if (image.entry() % 2 != 0)
    throw InputError(image.name() + ": the entry point is an odd address");
}

}  // namespace pqvp
