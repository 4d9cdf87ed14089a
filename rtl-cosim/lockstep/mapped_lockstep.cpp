#include "rtl-cosim/lockstep/mapped_lockstep.hpp"

#include "rtl-cosim/lockstep/difference.hpp"

namespace pqvp {

MappedLockstep::MappedLockstep(std::string block, Block& rtl, Block& model, bool compares_cycles,
                               WorkerLockstep* worker)
    : block_(std::move(block)),
      rtl_(rtl),
      model_(model),
      compares_cycles_(compares_cycles),
      worker_(worker) {
  const auto collect_in = [](std::deque<Result>& results) {
    return [&results](u32 address, std::span<const u8> bytes) {
      results.push_back({address, {bytes.begin(), bytes.end()}});
    };
  };
  rtl.mapped_target()->on_result = collect_in(rtl_results_);
  model.mapped_target()->on_result = collect_in(model_results_);
}

std::optional<u32> MappedLockstep::transfer(Access access, u32 address, std::span<u8> data,
                                            u64 cycle) {
  model_bytes_.assign(data.begin(), data.end());
  const std::optional<u32> rtl = rtl_.mapped_target()->transfer(access, address, data, cycle);
  const std::optional<u32> model =
      model_.mapped_target()->transfer(access, address, model_bytes_, cycle);
  ++compared_;
  compare_results();
  if (worker_ != nullptr) {
    const u64 next_cycle = cycle + rtl.value_or(0) + 1;
    // A read that was stalled may already have seen the end of the job.
    if (worker_->follow_end(next_cycle) && !std::ranges::equal(data, model_bytes_)) {
      model_.mapped_target()->transfer(access, address, model_bytes_, cycle);
    }
    worker_->compare_sidebands(next_cycle);
  }
  if (!rtl || !model) {
    const auto outcome = [](const std::optional<u32>& wait, const Block& side) {
      return wait ? "succeeds" : fmt::format("fails ({})", side.rejection_reason());
    };
    if (outcome(rtl, rtl_) == outcome(model, model_)) return rtl;
    report_difference(block_, fmt::format("the access to {:#010x}", address), outcome(rtl, rtl_),
                      outcome(model, model_));
  }
  compare_bytes(block_, "loaded", address, data, model_bytes_);
  if (compares_cycles_ && *rtl != *model) {
    report_difference(block_, fmt::format("wait of the access to {:#010x}", address), *rtl, *model);
  }
  return rtl;
}

bool MappedLockstep::debug_transfer(Access access, u32 address, std::span<u8> data) {
  model_bytes_.assign(data.begin(), data.end());
  if (!rtl_.mapped_target()->debug_transfer(access, address, data)) return false;
  if (worker_ == nullptr) model_.finish();  // As the RTL has had to.
  model_.mapped_target()->debug_transfer(access, address, model_bytes_);
  compare_results();
  compare_bytes(block_, "inspected", address, data, model_bytes_);
  return true;
}

void MappedLockstep::compare_results() {
  while (!rtl_results_.empty() && !model_results_.empty()) {
    const Result rtl = std::move(rtl_results_.front());
    const Result model = std::move(model_results_.front());
    rtl_results_.pop_front();
    model_results_.pop_front();
    if (rtl.address != model.address || rtl.bytes.size() != model.bytes.size()) {
      const auto place = [](const Result& result) {
        return fmt::format("{} bytes at {:#010x}", result.bytes.size(), result.address);
      };
      report_difference(block_, "the place of a result", place(rtl), place(model));
    }
    compare_bytes(block_, "computed", rtl.address, rtl.bytes, model.bytes);
  }
}

void MappedLockstep::check_nothing_is_left() {
  compare_results();
  if (rtl_results_.size() == model_results_.size()) return;
  report_difference(block_, "the number of results left over", rtl_results_.size(),
                    model_results_.size());
}

}  // namespace pqvp
