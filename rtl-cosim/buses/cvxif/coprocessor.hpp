#pragma once

#include <memory>

#include "models/common/block.hpp"
#include "rtl-cosim/buses/cvxif/transactor.hpp"

namespace pqvp::cvxif {

// The RTL of a block whose only link is the offload link. `Activity` derives the block's
// counters from the traffic on that link.
template <typename Activity>
class Coprocessor final : public Block, private OffloadTarget {
 public:
  Coprocessor(std::unique_ptr<RtlInstance> rtl, const CosimOptions& options)
      : rtl_(std::move(rtl)), transactor_(*rtl_, {options.stall_seed, kStallStream}) {
    rtl_->record_waves(options);
  }

  OffloadTarget* offload_target() override { return this; }
  StateAccess state_access() const override { return rtl_->state_access(); }
  std::vector<u32> save_state() const override { return rtl_->save_state(); }
  void load_state(std::span<const u32> state) override { rtl_->load_state(state); }
  Counters counters() const override { return activity_.counters(); }
  void finish() override { transactor_.finish(); }
  // The plug-in may have no STATE to load.
  void reset() override { rtl_->pulse_reset(); }

 private:
  static constexpr u32 kStallStream = 16;

  OffloadResponse offload(const OffloadRequest& request) override {
    Watchdog watchdog = rtl_->watchdog();
    const OffloadResponse response = transactor_.offload(request, watchdog);
    activity_.record(request, response);
    return response;
  }

  std::unique_ptr<RtlInstance> rtl_;
  Transactor transactor_;
  Activity activity_;
};

}  // namespace pqvp::cvxif
