#pragma once

#include <optional>

#include "rtl-cosim/lockstep/replayed_memory.hpp"

namespace pqvp {

// Lockstep on the own time of our RTL. The RTL decides when a job ends, and the model
// follows a little behind.
class JobComparer final : public TimeComparer {
 public:
  JobComparer(Sides& sides, ReplayedMemory& dma) : sides_(sides), dma_(dma) {}

  u64 next_event() const override { return rtl_.worker()->next_event(); }
  void advance(u64 cycle) override;

  void prepare_model(Access access, u32 address, std::span<const u8> rtl_data, u64 cycle) override;
  void follow_access(u64 cycle) override;
  void abandon_job() override;

 private:
  // Ends the model's job if the RTL's has ended, by `cycle`. Returns whether it did.
  bool follow_end(u64 cycle);
  // Both sides have seen the same accesses, up to one that was granted before `cycle`.
  void compare_sidebands(u64 cycle);
  void step_model();

  Sides& sides_;
  Block& rtl_ = *sides_.rtl;
  Block& model_ = *sides_.model;
  ReplayedMemory& dma_;
  CycleTolerance tolerance_ = sides_.rules.job_tolerance;
  std::optional<u64> job_start_;
  u64 model_time_ = 0;
};

}  // namespace pqvp
