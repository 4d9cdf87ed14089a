#pragma once

#include "rtl-cosim/lockstep/unordered_memory.hpp"

namespace pqvp {

// Lockstep on the own time of a user's RTL, whose ports need not say when a job ends. Each event of
// the model may come early or late by the tolerance. It waits until it is overdue, or until the RTL
// shows its effect: on the interrupt, in a register, or by going idle.
class EventComparer final : public TimeComparer {
 public:
  EventComparer(Sides& sides, UnorderedMemory& dma) : sides_(sides), dma_(dma) {}

  u64 next_event() const override { return rtl_time_.next_event(); }
  bool needs_every_cycle() const override { return rtl_time_.needs_every_cycle(); }
  void advance(u64 cycle) override;

  void prepare_model(Access access, u32 address, std::span<const u8> rtl_data, u64 cycle) override;
  void follow_access(u64 cycle) override;
  void abandon_job() override { job_start_.reset(); }
  std::string advice() const override;

 private:
  u64 model_event() const { return model_time_ != nullptr ? model_time_->next_event() : kNever; }
  u64 slack(u64 cycle) const;
  // Runs the model's events that may have happened by `cycle`, for as long as the two differ.
  template <class Differ>
  void catch_up(u64 cycle, Differ differ);
  void observe(u64 cycle);

  Sides& sides_;
  Block& rtl_ = *sides_.rtl;
  Block& model_ = *sides_.model;
  Worker& rtl_time_ = *rtl_.worker();
  Worker* model_time_ = model_.worker();
  UnorderedMemory& dma_;
  CycleTolerance tolerance_ = sides_.rules.job_tolerance;
  std::optional<u64> job_start_;
  u64 settled_at_ = 0;
  bool was_idle_ = true;  // The model, before the access in hand.
};

}  // namespace pqvp
