#pragma once

#include <memory>

#include "models/common/block.hpp"

namespace pqvp {

// Holds a block's model and its RTL, and moves the state between them in mid-run. Its links are
// those of the one in use, so whoever keeps a link must ask for it again after use_rtl().
class BlockSwitch final : public Block, private Worker {
 public:
  // The model starts. `rtl` may be a lockstep. Throws InputError if it has no state to move.
  BlockSwitch(const std::string& name, std::unique_ptr<Block> model, std::unique_ptr<Block> rtl);

  // Between two calls on the block's links. A block that is busy moves when its job has ended.
  // Leaving the RTL makes its closing checks.
  void use_rtl(bool wanted);

  OffloadTarget* offload_target() override { return active_->offload_target(); }
  MemoryTarget* memory_target() override { return active_->memory_target(); }
  void connect_memory(MemoryTarget& memory, AddressRange addresses) override;
  Worker* worker() override { return rtl_->worker() != nullptr ? this : nullptr; }
  bool interrupt() const override { return active_->interrupt(); }
  bool busy() const override { return active_->busy(); }
  bool runs_freely() const override { return active_->runs_freely(); }
  std::vector<u32> save_state() const override { return active_->save_state(); }
  void load_state(std::span<const u32> state) override { active_->load_state(state); }
  Footprint footprint_of_offload(const OffloadRequest& request) override;
  Footprint footprint_of_store(u32 address, u32 word) override;
  bool peek_memory(u32 address, std::span<u8> data, u64 cycle) override;
  Counters counters() const override;
  u64 compared() const override { return rtl_->compared(); }
  void finish() override { active_->finish(); }
  void reset() override { active_->reset(); }
  std::string rejection_reason() const override { return active_->rejection_reason(); }

 private:
  // A user's coprocessor has its own time only as RTL.
  u64 next_event() const override {
    return active_->worker() != nullptr ? active_->worker()->next_event() : kNever;
  }
  bool needs_every_cycle() const override {
    return active_->worker() != nullptr && active_->worker()->needs_every_cycle();
  }
  void advance(u64 cycle) override;

  bool wants_rtl_ = false;
  std::unique_ptr<Block> model_;
  std::unique_ptr<Block> rtl_;
  std::vector<u32> reset_state_ = model_->save_state();
  Block* active_ = model_.get();
};

}  // namespace pqvp
