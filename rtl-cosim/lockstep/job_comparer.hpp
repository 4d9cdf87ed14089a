#pragma once

#include <optional>

#include "rtl-cosim/lockstep/replayed_memory.hpp"

namespace pqvp {

// Lockstep on a block's own time. The RTL decides when a job ends, and the model
// follows a little behind.
class JobComparer final : public Worker {
 public:
  JobComparer(Sides& sides, ReplayedMemory& dma, CycleTolerance tolerance)
      : sides_(sides), dma_(dma), tolerance_(tolerance) {}
  JobComparer(const JobComparer&) = delete;
  JobComparer& operator=(const JobComparer&) = delete;

  u64 next_event() const override { return rtl_.worker()->next_event(); }
  void advance(u64 cycle) override;

  // Ends the model's job if the RTL's has ended, by `cycle`. Returns whether it did.
  bool follow_end(u64 cycle);
  // Both sides have seen the same accesses, up to one that was granted before `cycle`.
  void compare_sidebands(u64 cycle);
  // Both sides have been reset.
  void abandon_job();

 private:
  void step_model();

  Sides& sides_;
  Block& rtl_ = *sides_.rtl;
  Block& model_ = *sides_.model;
  ReplayedMemory& dma_;
  CycleTolerance tolerance_;
  std::optional<u64> job_start_;
  u64 model_time_ = 0;
};

}  // namespace pqvp
