#include "models/common/moved_block.hpp"

#include <utility>

#include "models/common/block_wrapper.hpp"

namespace pqvp {
namespace {

class MovedBlock final : public BlockWrapper, private MemoryTarget {
 public:
  MovedBlock(std::unique_ptr<Block> block, u32 base)
      : BlockWrapper(std::move(block)), distance_(base - shape.addresses.base) {
    shape.addresses.base = base;
    target_.on_window_change = [this] {
      if (on_window_change) on_window_change();
    };
  }

  MemoryTarget* memory_target() override { return this; }
  void connect_memory(MemoryTarget& memory, AddressRange addresses) override {
    inner_->connect_memory(memory, addresses);
    // Any listener is set by now. Without one, the block saves the work of reporting.
    if (!on_result) return;
    target_.on_result = [this](u32 address, std::span<const u8> bytes) {
      on_result(address + distance_, bytes);
    };
  }
  void load_state(std::span<const u32> state) override {
    inner_->load_state(state);
    follow_idle_time();
  }
  Footprint footprint_of_store(u32 address, u32 word) override {
    Footprint footprint = inner_->footprint_of_store(address - distance_, word);
    for (Extent& extent : footprint) extent.range.base += distance_;
    return footprint;
  }
  bool peek_memory(u32 address, std::span<u8> data, u64 cycle) override {
    return inner_->peek_memory(address - distance_, data, cycle);
  }
  Counters counters() const override { return counters_from(*this); }
  void list_counters(CounterList& list) const override {
    if (direct_ != nullptr) {
      direct_->loads = window_.loads;
      direct_->stores = window_.stores;
    }
    inner_->list_counters(list);
  }
  void finish() override {
    inner_->finish();
    follow_idle_time();
  }
  void reset() override {
    inner_->reset();
    follow_idle_time();
  }

 private:
  std::optional<u32> transfer(Access access, u32 address, std::span<u8> data, u64 cycle) override {
    const std::optional<u32> wait = target_.transfer(access, address - distance_, data, cycle);
    follow_idle_time();
    return wait;
  }
  bool debug_transfer(Access access, u32 address, std::span<u8> data) override {
    return target_.debug_transfer(access, address - distance_, data);
  }
  bool is_clocked() const override { return target_.is_clocked(); }

  // The initiator gets a copy of the block's window at the new addresses, so it stays as fast.
  DirectWindow* window() override {
    direct_ = target_.window();
    if (direct_ == nullptr) return nullptr;
    window_.memory = {direct_->memory.base + distance_, direct_->memory.bytes};
    window_.kind = direct_->kind;
    follow_idle_time();
    return &window_;
  }
  void follow_idle_time() {
    if (direct_ != nullptr) window_.idle_from = direct_->idle_from;
  }

  MemoryTarget& target_ = *inner_->memory_target();
  u32 distance_;
  DirectWindow* direct_ = nullptr;
  DirectWindow window_;
};

}  // namespace

std::unique_ptr<Block> move_block(std::unique_ptr<Block> block, u32 base) {
  if (block->shape.addresses.base == base) return block;
  return std::make_unique<MovedBlock>(std::move(block), base);
}

}  // namespace pqvp
