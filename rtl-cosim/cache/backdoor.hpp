#pragma once

#include <vector>

#include "models/cache/backing.hpp"
#include "rtl-cosim/harness/rtl_instance.hpp"

namespace pqvp::cache {

// The limits of cache_pkg.sv.
inline constexpr u32 kMaxLineBytes = 128;
inline constexpr u32 kMaxLanes = 16;
inline constexpr u32 kMaxRows = 1024;

// Backdoor access to the RTL's registers and arrays, between clock edges and in zero time.
class Backdoor {
 public:
  // Throws InputError unless the plug-in's STATE is laid out as ours is.
  Backdoor(RtlInstance& rtl, const Config& config, const Backing& ram);

  bool transfer(Access access, u32 address, std::span<u8> data);
  // Copies the dirty lines to RAM. They stay dirty.
  void publish();
  std::vector<u32> save_state() const;
  void load_state(std::span<const u32> state);

 private:
  // Maps a line's index in the configured cache to its slot in the RTL's full-size arrays.
  u32 slot_of(u32 index) const;
  u32 index_of(u32 address) const { return (address >> offset_bits_) & (lines_ - 1); }
  u32 entry(u32 index) const { return entries_[slot_of(index)]; }
  u32 address_in(u32 index) const;
  std::span<u8> data_of(u32 index) const {
    return {data_ + slot_of(index) * kMaxLineBytes, line_size_};
  }
  void move_line(Access access, u32 index) const;

  RtlInstance& rtl_;
  const Backing& ram_;
  u32 line_size_;
  u32 lines_;
  int offset_bits_;
  int lane_bits_;
  int tag_shift_;
  u64* format_ = nullptr;
  u32* entries_ = nullptr;
  u8* data_ = nullptr;
};

}  // namespace pqvp::cache
