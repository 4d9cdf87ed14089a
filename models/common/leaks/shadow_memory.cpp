#include "models/common/leaks/shadow_memory.hpp"

namespace pqvp::leaks {

ShadowMemory::ShadowMemory(const std::vector<AddressWindow>& memory_map, u32 ram_base) {
  for (const AddressWindow& window : memory_map) {
    if (!window.is_memory) continue;
    const auto [base, size] = window.range;
    memories_.push_back({base, {storage_.emplace_back(size).data(), size}});
    origin_storage_.emplace_back(size);
    if (base != ram_base) continue;
    ram_ = memories_.back();
    ram_origins_ = origin_storage_.back().data();
  }
}

u8* ShadowMemory::find_elsewhere(u32 address, u32 size) const {
  for (const RamView& memory : memories_) {
    if (memory.contains(address, size)) return memory.at(address);
  }
  return nullptr;
}

Origin* ShadowMemory::find_origins_elsewhere(u32 address, u32 size) const {
  for (std::size_t index = 0; index < memories_.size(); ++index) {
    const RamView& memory = memories_[index];
    if (memory.contains(address, size)) return &origin_storage_[index][address - memory.base];
  }
  return nullptr;
}

void ShadowMemory::note_read(u32 address, u32 size) const {
  for_each_part({address, size}, [this](const RamView& part) {
    add_origin(origins_->of_bytes(part.bytes, find_origins(part.base, 1)));
  });
}

void ShadowMemory::note_write(u32 address, u32 size) const {
  note_writer(address, size);
  for_each_part({address, size}, [this](const RamView& part) {
    if (origin_ == kNoOrigin && !has_secret(part.bytes)) return;
    fill_origins({find_origins(part.base, 1), part.bytes.size()}, origin_);
  });
}

u32 ShadowMemory::mark(u32 address, u32 size, bool is_secret) const {
  u32 marked = 0;
  for_each_part({address, size}, [&](const RamView& part) {
    std::ranges::fill(part.bytes, is_secret ? u8{0xff} : u8{0});
    if (is_secret) note_write(part.base, part.range().size);
    marked += part.range().size;
  });
  return marked;
}

u64 ShadowMemory::count(u32 address, u32 size) const {
  u64 secret_bits = 0;
  for_each_part({address, size},
                [&](const RamView& part) { secret_bits += count_secret_bits(part.bytes); });
  return secret_bits;
}

}  // namespace pqvp::leaks
