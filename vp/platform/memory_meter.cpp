#include "vp/platform/memory_meter.hpp"

#include <algorithm>
#include <bit>

namespace pqvp {

void MemoryUse::raise_to(const MemoryUse& other) {
  touched_bytes = std::max(touched_bytes, other.touched_bytes);
  stack_bytes = std::max(stack_bytes, other.stack_bytes);
  heap_bytes = std::max(heap_bytes, other.heap_bytes);
}

MemoryMeter::MemoryMeter(const Window& cache, const Firmware& image)
    : cache_(cache),
      ram_base_(cache.addresses.base),
      line_bytes_(1U << cache.line_shift),
      line_shift_(std::countr_zero(line_bytes_)),
      last_epoch_(cache.addresses.size / line_bytes_) {
  // The symbols are picolibc's. Its stack lies above the heap, and the SDK's at the bottom of RAM.
  const u32 heap_start = image.symbol_address("__heap_start").value_or(0);
  const u32 heap_end = image.symbol_address("__heap_end").value_or(0);
  if (heap_start != 0 && heap_end > heap_start) heap_ = {heap_start, heap_end - heap_start};
  const u32 top = image.symbol_address("__stack").value_or(0);
  const u32 bottom = heap_end <= top ? std::max(heap_end, ram_base_) : ram_base_;
  if (top > bottom) stack_ = {bottom, top - bottom};
}

void MemoryMeter::accessed(u32 address) {
  u64& last = last_epoch_[(address - ram_base_) >> line_shift_];
  if (last == epoch_) return;
  for (auto span = open_.rbegin(); span != open_.rend() && span->first_epoch > last; ++span) {
    span->use.touched_bytes += line_bytes_;
  }
  last = epoch_;

  // The stack and the heap are measured in whole lines, since not every access within a line comes
  // here. A line that they share with something else counts for neither.
  const u32 line = address & ~(line_bytes_ - 1);
  MemoryUse reach;
  if (stack_.contains(line, line_bytes_)) reach.stack_bytes = stack_.base + stack_.size - line;
  if (heap_.contains(line, line_bytes_)) reach.heap_bytes = line + line_bytes_ - heap_.base;
  open_.back().use.raise_to(reach);
}

void MemoryMeter::begin() {
  open_.push_back({++epoch_, {}});
  cache_.target->revoke_permissions();
}

MemoryUse MemoryMeter::end() {
  const MemoryUse use = open_.back().use;
  open_.pop_back();
  open_.back().use.raise_to(use);
  return use;
}

}  // namespace pqvp
