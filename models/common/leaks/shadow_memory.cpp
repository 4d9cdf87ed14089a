#include "models/common/leaks/shadow_memory.hpp"

namespace pqvp::leaks {

ShadowMemory::ShadowMemory(const std::vector<AddressWindow>& memory_map, u32 ram_base) {
  for (const AddressWindow& window : memory_map) {
    if (!window.is_memory) continue;
    const auto [base, size] = window.range;
    memories_.push_back({base, {storage_.emplace_back(size).data(), size}});
    if (base == ram_base) ram_ = memories_.back();
  }
}

u8* ShadowMemory::find_elsewhere(u32 address, u32 size) const {
  for (const RamView& memory : memories_) {
    if (memory.contains(address, size)) return memory.at(address);
  }
  return nullptr;
}

u32 ShadowMemory::mark(u32 address, u32 size, bool is_secret) const {
  u32 marked = 0;
  for (const RamView& memory : memories_) {
    const u32 first = std::max(address, memory.base);
    const u64 end = std::min<u64>(u64{address} + size, memory.base + memory.bytes.size());
    if (first >= end) continue;
    std::memset(memory.at(first), is_secret ? 0xff : 0, end - first);
    marked += static_cast<u32>(end - first);
  }
  return marked;
}

}  // namespace pqvp::leaks
