#pragma once

#include <vector>

#include "models/common/window.hpp"
#include "models/common/zeroed_array.hpp"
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
  // `cache` is the hart's main window, whose target may change in mid-run.
  MemoryMeter(const Window& cache, const Firmware& image);

  void accessed(u32 address) override;
  void begin();
  MemoryUse end();
  // Valid once all spans have ended.
  const MemoryUse& whole_run() const { return open_.front().use; }

  bool knows_stack() const { return stack_.size != 0; }
  bool knows_heap() const { return heap_.size != 0; }

  struct Span {
    u64 first_epoch;
    MemoryUse use;
  };
  // Those that are open, starting with the whole run.
  std::vector<Span>& spans() { return open_; }

 private:
  const Window& cache_;
  u32 ram_base_;
  u32 line_bytes_;
  int line_shift_;
  AddressRange stack_;
  AddressRange heap_;
  u64 epoch_ = 1;                // Rises whenever a span begins.
  ZeroedArray<u64> last_epoch_;  // The last epoch in which each line of RAM was touched.
  std::vector<Span> open_ = {{1, {}}};
};

}  // namespace pqvp
