#include "vp/platform/ram_meter.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "vp/text/text.hpp"

namespace pqvp {
namespace {

// The search for what an allocator of the firmware's own has written ends after this many zeros.
constexpr u32 kLongestGapInHeap = 256 << 10;
constexpr u32 kSearchStep = 4096;

std::optional<u32> either_symbol(const auto& image, std::string_view one, std::string_view other) {
  const std::optional<u32> address = image.symbol_address(one);
  return address ? address : image.symbol_address(other);
}

// Code and constants count only if start-up copies them, so that a program's figure does not depend
// on whether the platform has flash.
bool holds_variables(const LoadedSection& section, const ElfImage& image) {
  if (section.name == ".stack" || section.name == ".heap") return false;
  if (section.is_writable && section.name != ".text") return true;
  return std::ranges::none_of(image.segments(), [&section](const Segment& segment) {
    return section.address - segment.address < segment.size;
  });
}

// In the order of their addresses. Those of different images may overlap.
std::vector<AddressRange> variables_of(const Firmware& firmware,
                                       const std::vector<MemoryConfig>& memories) {
  std::vector<AddressRange> ranges;
  for (const ElfImage* image : firmware.elf_images()) {
    for (const LoadedSection& section : image->sections()) {
      const bool is_in_ram = std::ranges::any_of(memories, [&section](const MemoryConfig& memory) {
        return memory.writable && memory.range.contains(section.address, 1);
      });
      if (is_in_ram && holds_variables(section, *image)) {
        ranges.push_back({section.address, section.size});
      }
    }
  }
  std::ranges::sort(ranges, {}, &AddressRange::base);
  return ranges;
}

u64 bytes_covered_by(const std::vector<AddressRange>& sorted) {
  u64 bytes = 0;
  u64 end = 0;
  for (const AddressRange& range : sorted) {
    const u64 begin = std::max<u64>(end, range.base);
    end = std::max(end, u64{range.base} + range.size);
    if (end > begin) bytes += end - begin;
  }
  return bytes;
}

// If a boot loader and its application share RAM, the heap that starts highest is clear of both.
AddressRange heap_of(const Firmware& firmware) {
  AddressRange heap;
  for (const ElfImage* image : firmware.elf_images()) {
    const u32 start = image->symbol_address("__heap_start").value_or(0);
    const u32 end = image->symbol_address("__heap_end").value_or(0);
    if (start > heap.base && end >= start) heap = {start, end - start};
  }
  return heap;
}

}  // namespace

RamMeter::RamMeter(const Firmware& image, const PlatformConfig& config, GuestMemory& memory,
                   core::StackMark& mark)
    : image_(image),
      memory_(memory),
      heap_(heap_of(image)),
      break_(heap_.base),
      top_(image.symbol_address("__stack")),
      declared_stack_bytes_(either_symbol(image, "pqvp_stack_size", "__stack_size")) {
  const std::vector<MemoryConfig> memories = memories_of(config);
  variables_ = variables_of(image, memories);
  if (!top_) return;

  find_stack_space(*top_, memories);
  mark.lowest = *top_;
  const u32 heap_end = heap_.base + heap_.size;
  mark.floor = heap_end <= *top_ ? std::max(bottom_, heap_end) : bottom_;
}

void RamMeter::find_stack_space(u32 top, const std::vector<MemoryConfig>& memories) {
  bottom_ = top;
  for (const MemoryConfig& memory : memories) {
    if (!memory.range.contains(top - 1, 1)) continue;
    bottom_ = memory.range.base;
    what_is_below_ = "past the start of " + memory.name;
  }
  for (const AddressRange& range : variables_) {
    const u64 end = u64{range.base} + range.size;
    if (end <= bottom_ || end >= top) continue;
    bottom_ = static_cast<u32>(end);
    what_is_below_ = "into the program's variables";
  }
}

u32 RamMeter::highest_break() const {
  u32 highest = break_;
  for (const ElfImage* image : image_.elf_images()) {
    const std::optional<u32> variable = either_symbol(*image, "__brk", "brk");
    const u32 value = variable ? memory_.load<u32>(*variable).value_or(0) : 0;
    if (heap_.contains(value, 0)) highest = std::max(highest, value);
  }
  return highest;
}

// Finds what the break misses: a heap that has shrunk, and an allocator that does not use sbrk.
u32 RamMeter::end_of_heap_contents(u32 lowest) const {
  u64 limit = u64{heap_.base} + heap_.size;
  if (top_ && *top_ > heap_.base) limit = std::min<u64>(limit, lowest);
  u32 end = highest_break();
  for (u64 at = end; at < limit && at - end < kLongestGapInHeap; at += kSearchStep) {
    const auto size = static_cast<u32>(std::min<u64>(kSearchStep, limit - at));
    const std::string bytes = memory_.read(static_cast<u32>(at), size).value_or("");
    const std::size_t last = bytes.find_last_not_of('\0');
    if (last != std::string::npos) end = static_cast<u32>(at + last + 1);
  }
  return end;
}

std::optional<std::string> RamMeter::find_overflow(u32 lowest) const {
  const u32 top = top_.value_or(0);
  const u32 heap_end = highest_break();
  if (lowest == top) return std::nullopt;
  if (what_is_below_.empty()) {
    return fmt::format(
        "the stack begins at {:#010x}, outside this platform's memories; link the firmware for it",
        top);
  }
  const std::string stack =
      fmt::format("the stack has grown to {} bytes", with_commas(top - lowest));
  if (heap_end > heap_.base && heap_.base < top && lowest < heap_end) {
    return fmt::format(
        "the stack and the heap meet: {}, and the heap to {}, which overlap by {}; use less of "
        "either, or more RAM",
        stack, with_commas(heap_end - heap_.base), with_commas(heap_end - lowest));
  }
  if (declared_stack_bytes_ && top - lowest > *declared_stack_bytes_ && lowest >= bottom_) {
    return fmt::format("stack overflow: {}, but has only {}; raise STACK_SIZE or __stack_size",
                       stack, with_commas(*declared_stack_bytes_));
  }
  if (lowest >= bottom_) return std::nullopt;
  return fmt::format("stack overflow: {}, which is {} bytes {}; give it more room, or use less",
                     stack, with_commas(bottom_ - lowest), what_is_below_);
}

RamUse RamMeter::measure(const core::StackMark& mark, const MemoryMeter* lines,
                         bool sees_sp) const {
  RamUse use{.warning = find_overflow(mark.lowest)};
  // Behind a cache, the run is measured as its regions are, by the lines that it reached. That
  // would count a stack which has left its space as heap.
  const bool has_lines = lines != nullptr && mark.lowest >= mark.floor;
  if (has_lines && lines->knows_stack()) {
    use.stack_bytes = lines->whole_run().stack_bytes;
  } else if (top_ && sees_sp) {
    use.stack_bytes = *top_ - mark.lowest;
  }
  if (has_lines && lines->knows_heap()) {
    use.heap_bytes = lines->whole_run().heap_bytes;
  } else if (heap_.base != 0) {
    use.heap_bytes = (sees_sp ? end_of_heap_contents(mark.lowest) : highest_break()) - heap_.base;
  }

  if (image_.elf_images().empty() || image_.elf_images().front()->sections().empty()) return use;
  use.static_bytes = bytes_covered_by(variables_);
  // picolibc's script defines the heap's symbols only for a program that has sbrk.
  const bool lacks_heap = !either_symbol(image_, "sbrk", "_sbrk");
  if (use.stack_bytes && (use.heap_bytes || lacks_heap)) {
    use.ram_bytes = *use.static_bytes + *use.stack_bytes + use.heap_bytes.value_or(0);
  }
  return use;
}

}  // namespace pqvp
