#pragma once

#include <memory>

#include "models/common/block.hpp"

namespace pqvp {

// A slot that holds two fillings, and moves the block's state between them in mid-run.
class Handover final : public Block, private OffloadTarget, private DataCache, private Worker {
 public:
  // The model starts. `rtl` may be a lockstep. Throws InputError if it has no state to move.
  Handover(const std::string& name, std::unique_ptr<Block> model, std::unique_ptr<Block> rtl);

  // Between two calls on the block's links. A block that is busy moves when its job has ended.
  // Leaving the RTL makes its closing checks.
  void use_rtl(bool wanted);

  OffloadTarget* offload_target() override { return model_->offload_target() ? this : nullptr; }
  DataCache* data_cache() override { return model_->data_cache() ? this : nullptr; }
  MappedTarget* mapped_target() override { return model_->mapped_target() ? &mapped_ : nullptr; }
  Worker* worker() override { return model_->worker() ? this : nullptr; }
  void attach_ram(RamPort& ram) override;
  bool interrupt() const override { return active_->interrupt(); }
  bool busy() const override { return active_->busy(); }
  std::vector<u32> save_state() const override { return active_->save_state(); }
  void load_state(std::span<const u32> state) override { active_->load_state(state); }
  Counters counters() const override;
  u64 compared() const override { return rtl_->compared(); }
  void finish() override { active_->finish(); }
  std::string rejection_reason() const override { return active_->rejection_reason(); }

 private:
  class Mapped final : public MappedTarget {
   public:
    explicit Mapped(Block* const& active) : active_(active) {}

    std::optional<u32> transfer(Access access, u32 address, std::span<u8> data,
                                u64 cycle) override {
      return active_->mapped_target()->transfer(access, address, data, cycle);
    }
    bool debug_transfer(Access access, u32 address, std::span<u8> data) override {
      return active_->mapped_target()->debug_transfer(access, address, data);
    }
    Scratchpad* scratchpad() override { return active_->mapped_target()->scratchpad(); }

   private:
    Block* const& active_;
  };

  OffloadResponse offload(const OffloadRequest& request) override {
    return active_->offload_target()->offload(request);
  }
  bool ignores_time() const override { return active_->offload_target()->ignores_time(); }

  DataCache& cache() const { return *active_->data_cache(); }
  void attach(RamView ram) override;
  u32 line_bytes() const override { return cache().line_bytes(); }
  const u64& refills() const override { return cache().refills(); }
  u32 transfer(Access access, u32 address, std::span<u8> data) override {
    return cache().transfer(access, address, data);
  }
  void debug_transfer(Access access, u32 address, std::span<u8> data) override {
    cache().debug_transfer(access, address, data);
  }
  void publish() override { cache().publish(); }
  u64 write_back() override { return cache().write_back(); }
  TagFilter* tag_filter() override { return cache().tag_filter(); }

  u64 next_event() const override { return active_->worker()->next_event(); }
  void advance(u64 cycle) override;

  bool wants_rtl_ = false;
  std::unique_ptr<Block> model_;
  std::unique_ptr<Block> rtl_;
  std::vector<u32> reset_state_ = model_->save_state();
  Block* active_ = model_.get();
  Mapped mapped_{active_};
};

}  // namespace pqvp
