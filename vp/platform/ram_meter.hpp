#pragma once

#include <optional>
#include <string>
#include <vector>

#include "models/core/hart/stack_mark.hpp"
#include "vp/config/memory_map.hpp"
#include "vp/host/guest_memory.hpp"
#include "vp/platform/memory_meter.hpp"

namespace pqvp {

// The RAM that a run has needed. A part that could not be measured is empty.
struct RamUse {
  std::optional<u64> static_bytes;
  std::optional<u64> stack_bytes;
  std::optional<u64> heap_bytes;
  std::optional<u64> ram_bytes;
  std::optional<std::string> warning;  // Set if the stack has left its space.
};

// Measures RAM on any platform: variables by their sections, the stack by the lowest sp, and the
// heap by the C library's break. The symbols that it reads are picolibc's, which the SDK shares.
class RamMeter {
 public:
  // Starts `mark`.
  RamMeter(const Firmware& image, const PlatformConfig& config, GuestMemory& memory,
           core::StackMark& mark);

  // Call it before a reset, which makes the firmware forget its heap.
  void note_break() { break_ = highest_break(); }
  // `lines` is null without a cache. `sees_sp` is false for a core that hides its registers.
  // `mark` is that of the main stack.
  RamUse measure(const core::StackMark& mark, const MemoryMeter* lines, bool sees_sp) const;

 private:
  void find_stack_space(u32 top, const std::vector<MemoryConfig>& memories);
  u32 highest_break() const;
  u32 end_of_heap_contents(u32 lowest) const;
  std::optional<std::string> find_overflow(u32 lowest) const;

  const Firmware& image_;
  GuestMemory& memory_;
  std::vector<AddressRange> variables_;
  AddressRange heap_;
  u32 break_ = 0;  // The highest before the last reset.
  std::optional<u32> top_;
  std::optional<u32> declared_stack_bytes_;
  u32 bottom_ = 0;  // Where the variables below the stack end, or its memory begins.
  std::string what_is_below_;
};

}  // namespace pqvp
