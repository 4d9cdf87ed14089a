#pragma once

#include <cstring>
#include <vector>

#include "models/common/block_type.hpp"
#include "models/common/memory.hpp"
#include "models/common/zeroed_array.hpp"

namespace pqvp::leaks {

// A bit for each bit of the platform's memories, set if that is secret. Devices read as public.
class ShadowMemory {
 public:
  ShadowMemory(const std::vector<AddressWindow>& memory_map, u32 ram_base);

  const RamView& ram() const { return ram_; }

  // Null unless one memory holds it all.
  u8* find(u32 address, u32 size) const {
    return ram_.contains(address, size) ? ram_.at(address) : find_elsewhere(address, size);
  }

  // These two take 1, 2 or 4 bytes.
  u32 load(u32 address, u32 size) const {
    const u8* const bytes = find(address, size);
    if (bytes == nullptr) return 0;
    if (size != 4) return size == 1 ? bytes[0] : bytes[0] | u32{bytes[1]} << 8;
    u32 secret = 0;
    std::memcpy(&secret, bytes, 4);
    return secret;
  }
  void store(u32 address, u32 size, u32 secret) const {
    u8* const bytes = find(address, size);
    if (bytes == nullptr) return;
    if (size == 4) {
      std::memcpy(bytes, &secret, 4);
    } else {
      bytes[size - 1] = static_cast<u8>(secret >> 8);
      bytes[0] = static_cast<u8>(secret);
    }
  }

  // Any range. Returns how many of its bytes are memory.
  u32 mark(u32 address, u32 size, bool is_secret) const;

 private:
  u8* find_elsewhere(u32 address, u32 size) const;

  std::vector<ZeroedArray<u8>> storage_;
  std::vector<RamView> memories_;
  RamView ram_;
};

inline bool has_secret(std::span<const u8> shadow) {
  u8 any = 0;
  for (const u8 byte : shadow) any |= byte;
  return any != 0;
}

}  // namespace pqvp::leaks
