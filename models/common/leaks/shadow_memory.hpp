#pragma once

#include <bit>
#include <cstring>
#include <memory>
#include <vector>

#include "models/common/block_type.hpp"
#include "models/common/leaks/origins.hpp"
#include "models/common/leaks/writers.hpp"
#include "models/common/memory.hpp"
#include "models/common/zeroed_array.hpp"

namespace pqvp::leaks {

// A bit for each bit of the platform's memories, set if that is secret. Devices read as public.
// --check-uninitialised has one of its own, in which "secret" stands for "uninitialised".
class ShadowMemory {
 public:
  ShadowMemory(const std::vector<AddressWindow>& memory_map, u32 ram_base);

  const RamView& ram() const { return ram_; }

  // Null unless one memory holds it all.
  u8* find(u32 address, u32 size) const {
    return ram_.contains(address, size) ? ram_.at(address) : find_elsewhere(address, size);
  }

  // These four take 1, 2 or 4 bytes.
  u32 load(u32 address, u32 size) const {
    const u32 secret = load_unnoted(address, size);
    if (secret != 0) add_origin(origin_of_word(address, size));
    return secret;
  }
  u32 load_unnoted(u32 address, u32 size) const {
    const u8* const bytes = find(address, size);
    if (bytes == nullptr) return 0;
    if (size != 4) return size == 1 ? bytes[0] : bytes[0] | u32{bytes[1]} << 8;
    u32 secret = 0;
    std::memcpy(&secret, bytes, 4);
    return secret;
  }
  void store(u32 address, u32 size, u32 secret) const {
    store_unnoted(address, size, secret);
    if (secret != 0) note_write(address, size);
  }
  void store_unnoted(u32 address, u32 size, u32 secret) const {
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
  // How many secret bits any range has.
  u64 count(u32 address, u32 size) const;
  // Calls `visit` with the shadow of each part of `range` that one memory holds.
  template <class Visit>
  void for_each_part(AddressRange range, Visit&& visit) const {
    for (const RamView& memory : memories_) {
      const u32 first = std::max(range.base, memory.base);
      const u64 end =
          std::min<u64>(u64{range.base} + range.size, memory.base + memory.bytes.size());
      if (first < end) visit(RamView{first, {memory.at(first), end - first}});
    }
  }

  // From now on, records which instruction wrote each secret. Only --check-wiping pays for that.
  void keep_writers(Writers& writers) { writers_ = &writers; }
  bool keeps_writers() const { return writers_ != nullptr; }
  // Stands for the instruction that is running or, for DMA, that started the job.
  u32 writer() const { return writers_ != nullptr ? writers_->current : 0; }
  // `store` and `mark` call this. Rules that write through `find` or `ram` must call it too.
  // It gives the bytes their writer and their origin.
  void note_write(u32 address, u32 size) const;
  void note_writer(u32 address, u32 size) const {
    if (writers_ != nullptr) writers_->note(address, size);
  }

  Origins& origins() const { return *origins_; }
  // Where the secrets come from that the current instruction or transfer has read so far.
  Origin origin() const { return origin_; }
  void set_origin(Origin origin) const { origin_ = origin; }
  void add_origin(Origin more) const { origin_ = origins_->join(origin_, more); }
  // Adds those of any range. `load` does so by itself.
  void note_read(u32 address, u32 size) const;

  // The origin of each byte, which means nothing for a public one. Null where `find` is.
  Origin* find_origins(u32 address, u32 size) const {
    return ram_.contains(address, size) ? ram_origins_ + (address - ram_.base)
                                        : find_origins_elsewhere(address, size);
  }
  // These two take 1, 2 or 4 bytes that have a secret bit.
  Origin origin_of_word(u32 address, u32 size) const {
    const Origin* const each = find_origins(address, size);
    u64 all = 0;
    std::memcpy(&all, each, size * sizeof(Origin));
    if (all == repeated(each[0], size)) return std::max(each[0], kUnlabelled);
    return origins_->of_bytes({find(address, size), size}, each);
  }
  void set_origin_of_word(u32 address, u32 size, Origin origin) const {
    const u64 all = repeated(origin, size);
    if (Origin* const each = find_origins(address, size)) {
      std::memcpy(each, &all, size * sizeof(Origin));
    }
  }

 private:
  static u64 repeated(Origin origin, u32 times) {
    return origin * (u64{0x0001'0001'0001'0001} >> 16 * (4 - times));
  }
  u8* find_elsewhere(u32 address, u32 size) const;
  Origin* find_origins_elsewhere(u32 address, u32 size) const;

  std::vector<ZeroedArray<u8>> storage_;
  std::vector<RamView> memories_;
  RamView ram_;
  Writers* writers_ = nullptr;
  std::vector<ZeroedArray<Origin>> origin_storage_;  // One for each of `memories_`.
  Origin* ram_origins_ = nullptr;
  std::unique_ptr<Origins> origins_ = std::make_unique<Origins>();
  mutable Origin origin_ = kNoOrigin;
};

inline bool has_secret(std::span<const u8> shadow) {
  if (shadow.empty()) return false;
  return shadow[0] != 0 || std::memcmp(shadow.data(), shadow.data() + 1, shadow.size() - 1) != 0;
}

inline u64 count_secret_bits(std::span<const u8> shadow) {
  u64 count = 0;
  for (std::size_t at = 0; at < shadow.size(); at += sizeof(u64)) {
    u64 word = 0;
    std::memcpy(&word, &shadow[at], std::min(sizeof word, shadow.size() - at));
    count += static_cast<u64>(std::popcount(word));
  }
  return count;
}

}  // namespace pqvp::leaks
