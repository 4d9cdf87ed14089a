#include "rtl-cosim/hart/offload_responder.hpp"

#include <utility>

#include "models/common/block.hpp"

namespace pqvp::hart {

OffloadResponder::OffloadResponder(RtlInstance& rtl, Stalls stalls, Offload offload)
    : rtl_(rtl), stalls_(stalls), offload_(std::move(offload)) {
  if (!rtl.has_port(kExceptionPort)) return;
  exceptions_.emplace(
      ExceptionPorts{rtl.input<u8, 1>(kExceptionPort),
                     rtl.input<u8, cvxif::kExceptionCodeWidth>("x_result_exccode_i"),
                     rtl.input<u32>("x_result_tval_i")});
}

void OffloadResponder::reset() {
  driven_ = {};
  was_quiet_ = false;
  committed_.reset();
  answer_.reset();
  results_.clear();
  apply();
  checker_ = cvxif::Checker("core");
  checker_.check_reset(sample(), driven_);
}

void OffloadResponder::drive_result() {
  const bool is_held = driven_.result_valid;
  driven_ = {};
  if (overlaps_ && !is_held && results_.size() > 1 && results_.back().cycles_left == 0) {
    std::swap(results_.front(), results_.back());
  }
  if (!results_.empty() && (is_held || (results_.front().cycles_left == 0 && !stalls_()))) {
    driven_.result_valid = true;
    driven_.result = results_.front().result;
  }
  if (driven_.result_valid || result_valid_ != 0 || issue_ready_ != 0) apply();
}

bool OffloadResponder::serve_offer() {
  if (issue_valid_ == 0 || committed_ != issue_id_) committed_.reset();
  if (issue_valid_ == 0) return false;
  const bool has_verdict = commit_valid_ != 0 && commit_id_ == issue_id_;
  if (has_verdict && commit_kill_ != 0 && !committed_) answer_ = OffloadResponse{};
  if (has_verdict && commit_kill_ == 0) committed_ = issue_id_;

  // The next instruction may be accepted as a result leaves, unless that one traps.
  const bool is_free =
      results_.empty() ||
      (results_.size() == 1 && (driven_.result_valid || overlaps_) && !results_.front().result.exc);
  if (!answer_ && !(committed_ && is_free)) return false;
  const u8 needed = operands_read_by(issue_instr_);
  if (!answer_ && (needed & ~register_rs_valid_) == 0) {
    answer_ = offload_({issue_instr_, {register_rs1_, register_rs2_, register_rs3_}});
  }
  if (!answer_ || (!answer_->accepted && answer_->cycles != 0) || stalls_()) return false;

  driven_.issue_ready = driven_.register_ready = true;
  driven_.accept = answer_->accepted;
  driven_.writeback = answer_->writes_rd;
  driven_.register_read = answer_->accepted ? needed : 0;
  apply();
  return true;
}

void OffloadResponder::check_and_advance() {
  // A second cycle with no valid high has nothing new for the checker.
  const bool is_quiet = !core_drives() && !driven_.result_valid;
  if (!std::exchange(was_quiet_, is_quiet) || !is_quiet) check_and_transfer();
  for (PendingResult& pending : results_) {
    if (pending.cycles_left != 0) --pending.cycles_left;
  }
}

void OffloadResponder::check_and_transfer() {
  const cvxif::CpuPins cpu = sample();
  checker_.check_cycle(cpu, driven_);
  // One more cycle, so that the checker sees the pins come to rest.
  active_ = cpu.issue_valid || !results_.empty();

  if (driven_.result_valid && cpu.result_ready) {
    results_.pop_front();
    driven_.result_valid = false;
  }
  if (driven_.issue_ready && answer_->accepted) {
    const auto rd = static_cast<u8>(bits(cpu.instr, 11, 7));
    const auto cause = static_cast<u8>(bits(answer_->cause, cvxif::kExceptionCodeWidth - 1, 0));
    const cvxif::Result result{cpu.issue_tag,      answer_->result, rd,
                               answer_->writes_rd, answer_->traps,  cause,
                               answer_->trap_value};
    results_.push_back({result, answer_->cycles});
  }
  if (driven_.issue_ready || !cpu.issue_valid) {
    answer_.reset();
    committed_.reset();
  }
  if (answer_ && !answer_->accepted && answer_->cycles != 0) --answer_->cycles;
}

cvxif::CpuPins OffloadResponder::sample() const {
  return {.issue_valid = issue_valid_ != 0,
          .instr = issue_instr_,
          .issue_tag = {issue_hartid_, issue_id_},
          .register_valid = register_valid_ != 0,
          .register_tag = {register_hartid_, register_id_},
          .rs = {register_rs1_, register_rs2_, register_rs3_},
          .rs_valid = register_rs_valid_,
          .commit_valid = commit_valid_ != 0,
          .commit_tag = {commit_hartid_, commit_id_},
          .commit_kill = commit_kill_ != 0,
          .result_ready = result_ready_ != 0};
}

void OffloadResponder::apply() {
  issue_ready_ = driven_.issue_ready;
  issue_accept_ = driven_.accept;
  issue_writeback_ = driven_.writeback;
  issue_register_read_ = driven_.register_read;
  register_ready_ = driven_.register_ready;
  result_valid_ = driven_.result_valid;
  result_hartid_ = driven_.result.tag.hartid;
  result_id_ = driven_.result.tag.id;
  result_data_ = driven_.result.data;
  result_rd_ = driven_.result.rd;
  result_we_ = driven_.result.we;
  if (!exceptions_) return;
  exceptions_->exc = driven_.result.exc;
  exceptions_->exccode = driven_.result.exccode;
  exceptions_->tval = driven_.result.tval;
}

}  // namespace pqvp::hart
