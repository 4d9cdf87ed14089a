#pragma once

#include <memory>

#include "models/common/block.hpp"

namespace pqvp {

// Passes everything on to the block inside. A wrapper overrides only what it changes.
class BlockWrapper : public Block {
 public:
  explicit BlockWrapper(std::unique_ptr<Block> inner)
      : Block(inner->shape), inner_(std::move(inner)) {
    inner_->on_warning = [this](const std::string& message) { warn(message); };
  }

  OffloadTarget* offload_target() override { return inner_->offload_target(); }
  MemoryTarget* memory_target() override { return inner_->memory_target(); }
  void connect_memory(MemoryTarget& memory, AddressRange addresses) override {
    inner_->connect_memory(memory, addresses);
  }
  Worker* worker() override { return inner_->worker(); }
  bool interrupt() const override { return inner_->interrupt(); }
  bool busy() const override { return inner_->busy(); }
  bool runs_freely() const override { return inner_->runs_freely(); }
  StateAccess state_access() const override { return inner_->state_access(); }
  std::vector<u32> save_state() const override { return inner_->save_state(); }
  void load_state(std::span<const u32> state) override { inner_->load_state(state); }
  Footprint footprint_of_offload(const OffloadRequest& request) override {
    return inner_->footprint_of_offload(request);
  }
  Footprint footprint_of_store(u32 address, u32 word) override {
    return inner_->footprint_of_store(address, word);
  }
  bool peek_memory(u32 address, std::span<u8> data, u64 cycle) override {
    return inner_->peek_memory(address, data, cycle);
  }
  Counters counters() const override { return inner_->counters(); }
  u64 compared() const override { return inner_->compared(); }
  void finish() override { inner_->finish(); }
  void reset() override { inner_->reset(); }
  std::string rejection_reason() const override { return inner_->rejection_reason(); }

 protected:
  std::unique_ptr<Block> inner_;
};

}  // namespace pqvp
