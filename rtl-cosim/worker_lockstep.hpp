#pragma once

#include <array>
#include <deque>
#include <optional>
#include <string>

#include "models/common/block.hpp"

namespace pqvp {

// Lockstep for a block that works by itself. The RTL does the DMA and decides when a job ends. The
// model comes behind, gets the RTL's data and waits, and has its writes compared.
class WorkerLockstep final : public Worker {
 public:
  WorkerLockstep(std::string block, Block& rtl, Block& model, bool compares_cycles);
  WorkerLockstep(const WorkerLockstep&) = delete;
  WorkerLockstep& operator=(const WorkerLockstep&) = delete;

  void attach(RamPort& ram) override;
  u64 next_event() const override { return rtl_.worker()->next_event(); }
  void advance(u64 cycle) override;

  // Ends the model's job if the RTL's has ended, by `cycle`. Returns whether it did.
  bool follow_end(u64 cycle);
  // Both sides have seen the same accesses, up to one that was granted before `cycle`.
  void compare_sidebands(u64 cycle);
  u64 compared() const { return compared_; }

 private:
  struct Transfer {
    u32 address;
    u32 wait;
    u32 size;
    std::array<u8, 4> bytes;
  };

  class Port final : public RamPort {
   public:
    using Handler = u32 (WorkerLockstep::*)(Access, u32, std::span<u8>);
    Port(WorkerLockstep& owner, Handler handler) : owner_(owner), handler_(handler) {}

    AddressRange addresses() const override { return owner_.ram_->addresses(); }
    u32 transfer(Access access, u32 address, std::span<u8> data) override {
      return (owner_.*handler_)(access, address, data);
    }

   private:
    WorkerLockstep& owner_;
    Handler handler_;
  };

  u32 perform(Access access, u32 address, std::span<u8> data);
  u32 replay(Access access, u32 address, std::span<u8> data);
  void step_model();
  std::deque<Transfer>& log_of(Access access) { return access == Access::Read ? reads_ : writes_; }

  std::string block_;
  Block& rtl_;
  Block& model_;
  bool compares_cycles_;
  RamPort* ram_ = nullptr;
  Port rtl_port_{*this, &WorkerLockstep::perform};
  Port model_port_{*this, &WorkerLockstep::replay};
  // Apart, since how the two interleave depends on timing.
  std::deque<Transfer> reads_;
  std::deque<Transfer> writes_;
  std::optional<u64> job_start_;
  u64 model_time_ = 0;
  u64 compared_ = 0;
};

}  // namespace pqvp
