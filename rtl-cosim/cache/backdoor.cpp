#include "rtl-cosim/cache/backdoor.hpp"

#include <fmt/format.h>
#include <pqvp/encodings/cache.h>

#include <algorithm>
#include <bit>

#include "models/common/errors.hpp"

namespace pqvp::cache {
namespace {

// The flags of a tag entry, which are also those of a word of the saved state.
constexpr u32 kValid = 1;
constexpr u32 kDirty = 2;
constexpr u32 kFlags = kValid | kDirty;
constexpr int kFlagBits = 2;

constexpr u32 kFormatWords = 2;
constexpr u32 kSlots = kMaxRows * kMaxLanes;

}  // namespace

Backdoor::Backdoor(RtlInstance& rtl, const Config& config, const Backing& ram)
    : rtl_(rtl),
      ram_(ram),
      line_size_(config.line_size),
      lines_(config.lines()),
      offset_bits_(std::countr_zero(line_size_)),
      lane_bits_(std::countr_zero(config.row_lines())),
      tag_shift_(offset_bits_ + std::countr_zero(lines_)) {
  const auto registers = rtl.state_registers();
  if (registers.size() != 3 || registers[0].words != kFormatWords || registers[1].words != kSlots ||
      registers[2].words != kSlots * kMaxLineBytes / sizeof(u32)) {
    rtl.refuse("its STATE is not the format, tags and lines of rtl-cosim/cache");
  }
  format_ = static_cast<u64*>(registers[0].value);
  entries_ = static_cast<u32*>(registers[1].value);
  data_ = static_cast<u8*>(registers[2].value);
}

u32 Backdoor::slot_of(u32 index) const {
  return (index >> lane_bits_) * kMaxLanes + (index & ((1U << lane_bits_) - 1));
}

u32 Backdoor::address_in(u32 index) const {
  return entry(index) >> kFlagBits << tag_shift_ | index << offset_bits_;
}

bool Backdoor::transfer(Access access, u32 address, std::span<u8> data) {
  if (!ram_.addresses().contains(address, static_cast<u32>(data.size()))) return false;
  if (access == Access::Write) rtl_.note_state_written();
  while (!data.empty()) {
    const u32 offset = address & (line_size_ - 1);
    const auto part = data.first(std::min<std::size_t>(data.size(), line_size_ - offset));
    const u32 index = index_of(address);
    const bool resident = (entry(index) & kValid) != 0 && address_in(index) == address - offset;
    if (resident) RamView{address - offset, data_of(index)}.transfer(access, address, part);
    const bool reaches_ram = !resident || access == Access::Write;
    if (reaches_ram && !ram_.link().debug_transfer(access, address, part)) return false;
    address += static_cast<u32>(part.size());
    data = data.subspan(part.size());
  }
  return true;
}

void Backdoor::move_line(Access access, u32 index) const {
  const u32 address = address_in(index);
  if (!ram_.addresses().contains(address, line_size_)) {
    throw Mismatch(fmt::format("cache: the RTL holds {:#010x}, which is not in RAM", address));
  }
  if (!ram_.link().debug_transfer(access, address, data_of(index))) {
    throw InputError(fmt::format(
        "cache: moving the RTL's line at {:#010x} needs DMI or debug transport there", address));
  }
}

void Backdoor::publish() {
  for (u32 index = 0; index < lines_; ++index) {
    if ((entry(index) & kDirty) != 0) move_line(Access::Write, index);
  }
}

std::vector<u32> Backdoor::save_state() const {
  std::vector<u32> state{static_cast<u32>(*format_ >> 32) + 1, static_cast<u32>(*format_)};
  for (u32 index = 0; index < lines_; ++index) {
    state.push_back((entry(index) & kValid) != 0 ? address_in(index) | (entry(index) & kFlags) : 0);
  }
  return state;
}

void Backdoor::load_state(std::span<const u32> state) {
  if (state.size() != kFormatWords + lines_) {
    throw InputError(fmt::format("cache: the RTL has {} words of state, not {}",
                                 kFormatWords + lines_, state.size()));
  }
  if (state[0] == 0 || state[0] > CACHE_MAX_BITS) {
    throw InputError(fmt::format("cache: the saved state has m = {}", state[0]));
  }
  const auto lines = state.subspan(kFormatWords);
  for (u32 index = 0; index < lines_; ++index) {
    const u32 address = lines[index] & ~kFlags;
    if (lines[index] != 0 &&
        ((lines[index] & kValid) == 0 || address % line_size_ != 0 || index_of(address) != index ||
         !ram_.addresses().contains(address, line_size_))) {
      throw InputError(
          fmt::format("cache: line {} of the saved state cannot be {:#010x}", index, lines[index]));
    }
  }

  // The lines about to be replaced may be dirty.
  publish();
  rtl_.note_state_written();
  *format_ = u64{state[0] - 1} << 32 | state[1];
  for (u32 index = 0; index < lines_; ++index) {
    const u32 word = lines[index];
    entries_[slot_of(index)] = word >> tag_shift_ << kFlagBits | (word & kFlags);
    if (word != 0) move_line(Access::Read, index);
  }
}

}  // namespace pqvp::cache
