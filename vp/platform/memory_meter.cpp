#include "vp/platform/memory_meter.hpp"

#include <algorithm>
#include <bit>

namespace pqvp {

void MemoryUse::raise_to(const MemoryUse& other) {
  touched_bytes = std::max(touched_bytes, other.touched_bytes);
  stack_bytes = std::max(stack_bytes, other.stack_bytes);
  heap_bytes = std::max(heap_bytes, other.heap_bytes);
}

MemoryMeter::MemoryMeter(const Window& cache, const Firmware& image, const core::StackMark& mark)
    : cache_(cache),
      mark_(mark),
      ram_base_(cache.addresses.base),
      line_bytes_(1U << cache.line_shift),
      line_shift_(std::countr_zero(line_bytes_)),
      last_epoch_(cache.addresses.size / line_bytes_) {
  // The symbols are picolibc's. Its stack lies above the heap, and the SDK's at the bottom of RAM.
  const u32 heap_start = image.symbol_address("__heap_start").value_or(0);
  const u32 heap_end = image.symbol_address("__heap_end").value_or(0);
  if (heap_start != 0 && heap_end > heap_start) heap_ = {heap_start, heap_end - heap_start};
  const u32 top = image.symbol_address("__stack").value_or(0);
  const u32 bottom = std::max(mark.floor, ram_base_);
  if (top > bottom) stack_ = {bottom, top - bottom};
}

// The stack and the heap are measured in whole lines, since not every access within a line comes
// here. A line that they share with something else counts for neither.
inline MemoryUse MemoryMeter::reach_of(u32 line) const {
  MemoryUse reach;
  if (stack_.contains(line, line_bytes_)) reach.stack_bytes = stack_.base + stack_.size - line;
  if (heap_.contains(line, line_bytes_)) reach.heap_bytes = line + line_bytes_ - heap_.base;
  return reach;
}

MemoryUse MemoryMeter::reach_in_task(u32 line) const {
  if (mark_.task_top == 0) return reach_of(line);
  const u64 end = u64{line} + line_bytes_;
  if (end <= mark_.lowest || line >= mark_.task_top)
    return {.heap_bytes = reach_of(line).heap_bytes};
  return {.stack_bytes = end <= mark_.task_top ? mark_.task_top - line : 0};
}

void MemoryMeter::accessed(u32 address) {
  const u32 index = (address - ram_base_) >> line_shift_;
  const u32 line = address & ~(line_bytes_ - 1);
  u64* last = &last_epoch_[index];
  if (*last == 0) {
    *last = 1;
    whole_run_.touched_bytes += line_bytes_;
    whole_run_.raise_to(reach_of(line));
  }
  std::vector<Span>& open = spans_.open;
  if (open.empty()) return;
  if (spans_.last_epoch) last = &(*spans_.last_epoch)[index];
  if (*last == epoch_) return;
  for (auto span = open.rbegin(); span != open.rend() && span->first_epoch > *last; ++span) {
    span->use.touched_bytes += line_bytes_;
  }
  *last = epoch_;
  open.back().use.raise_to(spans_.last_epoch ? reach_in_task(line) : reach_of(line));
}

void MemoryMeter::begin() {
  spans_.open.push_back({++epoch_, {}});
  cache_.target->revoke_permissions();
}

MemoryUse MemoryMeter::end() {
  const MemoryUse use = spans_.open.back().use;
  spans_.open.pop_back();
  if (!spans_.open.empty()) spans_.open.back().use.raise_to(use);
  return use;
}

// Other tasks may have got permissions for lines that this one has yet to touch.
void MemoryMeter::resume() {
  if (!spans_.open.empty()) cache_.target->revoke_permissions();
}

}  // namespace pqvp
