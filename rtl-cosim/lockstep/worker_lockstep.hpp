#pragma once

#include <optional>
#include <string>

#include "models/common/block.hpp"
#include "rtl-cosim/lockstep/ram_replay.hpp"

namespace pqvp {

// Lockstep for a block that works by itself. The RTL decides when a job ends, and the model
// comes behind it.
class WorkerLockstep final : public Worker {
 public:
  WorkerLockstep(std::string block, Block& rtl, Block& model, bool compares_cycles, RamReplay& dma);
  WorkerLockstep(const WorkerLockstep&) = delete;
  WorkerLockstep& operator=(const WorkerLockstep&) = delete;

  u64 next_event() const override { return rtl_.worker()->next_event(); }
  void advance(u64 cycle) override;

  // Ends the model's job if the RTL's has ended, by `cycle`. Returns whether it did.
  bool follow_end(u64 cycle);
  // Both sides have seen the same accesses, up to one that was granted before `cycle`.
  void compare_sidebands(u64 cycle);

 private:
  void step_model();

  std::string block_;
  Block& rtl_;
  Block& model_;
  bool compares_cycles_;
  RamReplay& dma_;
  std::optional<u64> job_start_;
  u64 model_time_ = 0;
};

}  // namespace pqvp
