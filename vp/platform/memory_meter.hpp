#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "models/common/window.hpp"
#include "models/common/zeroed_array.hpp"
#include "models/core/hart/stack_mark.hpp"
#include "vp/loader/firmware.hpp"

namespace pqvp {

// What loads and stores have reached, in whole cache lines.
struct MemoryUse {
  u64 touched_bytes = 0;
  u64 stack_bytes = 0;  // Down from the top of the stack.
  u64 heap_bytes = 0;   // Up from the start of the heap.

  void raise_to(const MemoryUse& other);
};

// Measures the memory use of nested spans of a run. It is cheap because it sees only the first
// access to each line in a span: beginning a span revokes the cache's permissions, and later
// accesses take the fast path.
class MemoryMeter final : public AccessObserver {
 public:
  struct Span {
    u64 first_epoch;
    MemoryUse use;
  };
  // The spans that one task has open, which count nothing that another task touches.
  struct Spans {
    std::vector<Span> open;
    // The last epoch in which the task touched each line. Null outside any task.
    std::shared_ptr<std::unordered_map<u32, u64>> last_epoch;
  };

  // `cache` is the hart's main window, whose target may change in mid-run.
  MemoryMeter(const Window& cache, const Firmware& image, const core::StackMark& mark);

  void accessed(u32 address) override;
  void begin();
  MemoryUse end();
  const MemoryUse& whole_run() const { return whole_run_; }
  // Those of the running task. Call resume() after putting another's in their place.
  Spans& spans() { return spans_; }
  void resume();

  bool knows_stack() const { return stack_.size != 0; }
  bool knows_heap() const { return heap_.size != 0; }

 private:
  MemoryUse reach_of(u32 line) const;
  MemoryUse reach_in_task(u32 line) const;

  const Window& cache_;
  const core::StackMark& mark_;
  u32 ram_base_;
  u32 line_bytes_;
  int line_shift_;
  AddressRange stack_;
  AddressRange heap_;
  u64 epoch_ = 1;                // Rises whenever a span begins.
  ZeroedArray<u64> last_epoch_;  // The same as in Spans, and 0 for a line that nothing has touched.
  MemoryUse whole_run_;
  Spans spans_;
};

}  // namespace pqvp
