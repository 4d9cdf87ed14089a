#pragma once

#include <deque>
#include <functional>
#include <optional>

#include "models/common/offload.hpp"
#include "rtl-cosim/buses/cvxif/checker.hpp"
#include "rtl-cosim/harness/rtl_instance.hpp"
#include "rtl-cosim/harness/stalls.hpp"

namespace pqvp::hart {

// The coprocessor on a core's CV-X-IF port: it turns each committed offer into a call on the
// offload link, and gives the answer as many cycles later as the call says.
class OffloadResponder {
 public:
  using Offload = std::function<OffloadResponse(const OffloadRequest&)>;

  static constexpr char kExceptionPort[] = "x_result_exc_i";

  OffloadResponder(RtlInstance& rtl, Stalls stalls, Offload offload);

  // Whether the core is waiting for the coprocessor, so that a stall is not a hang.
  bool is_working() const { return answer_.has_value() || !results_.empty(); }
  bool signals_exceptions() const { return exceptions_.has_value(); }
  bool awaits_commit() const { return issue_valid_ != 0 && !answer_ && !committed_; }

  // Call these at the same points in a cycle as BusResponder's.
  void reset();
  void drive() {
    if (active_) drive_result();
  }
  bool serve() {
    active_ = active_ || core_drives();
    return active_ && serve_offer();
  }
  void finish_cycle() {
    if (active_) check_and_advance();
  }

 private:
  struct PendingResult {
    cvxif::Result result;
    u64 cycles_left;
  };

  struct ExceptionPorts {
    u8& exc;
    u8& exccode;
    u32& tval;
  };

  bool core_drives() const { return (issue_valid_ | commit_valid_ | register_valid_) != 0; }
  void drive_result();
  bool serve_offer();
  void check_and_advance();
  void check_and_transfer();
  cvxif::CpuPins sample() const;
  void apply();

  RtlInstance& rtl_;
  Stalls stalls_;
  Offload offload_;
  // Whether two instructions may run at once, and the newer be answered first.
  bool overlaps_ = rtl_.lookahead() != nullptr;
  cvxif::Checker checker_{"core"};
  bool active_ = false;  // False while the pins are idle, which lets us skip the checker.
  bool was_quiet_ = false;
  cvxif::CoprocessorPins driven_;
  std::optional<u8> committed_;            // The waiting offer's id, once it is committed.
  std::optional<OffloadResponse> answer_;  // The response to the waiting offer.
  std::deque<PendingResult> results_;
  std::optional<ExceptionPorts> exceptions_;

  const u8& issue_valid_ = rtl_.output<u8, 1>("x_issue_valid_o");
  u8& issue_ready_ = rtl_.input<u8, 1>("x_issue_ready_i");
  const u32& issue_instr_ = rtl_.output<u32>("x_issue_instr_o");
  const u8& issue_hartid_ = rtl_.output<u8, 1>("x_issue_hartid_o");
  const u8& issue_id_ = rtl_.output<u8, cvxif::kIdWidth>("x_issue_id_o");
  u8& issue_accept_ = rtl_.input<u8, 1>("x_issue_accept_i");
  u8& issue_writeback_ = rtl_.input<u8, 1>("x_issue_writeback_i");
  u8& issue_register_read_ = rtl_.input<u8, cvxif::kOperands>("x_issue_register_read_i");

  const u8& register_valid_ = rtl_.output<u8, 1>("x_register_valid_o");
  u8& register_ready_ = rtl_.input<u8, 1>("x_register_ready_i");
  const u8& register_hartid_ = rtl_.output<u8, 1>("x_register_hartid_o");
  const u8& register_id_ = rtl_.output<u8, cvxif::kIdWidth>("x_register_id_o");
  const u32& register_rs1_ = rtl_.output<u32>("x_register_rs1_o");
  const u32& register_rs2_ = rtl_.output<u32>("x_register_rs2_o");
  const u32& register_rs3_ = rtl_.output<u32>("x_register_rs3_o");
  const u8& register_rs_valid_ = rtl_.output<u8, cvxif::kOperands>("x_register_rs_valid_o");

  const u8& commit_valid_ = rtl_.output<u8, 1>("x_commit_valid_o");
  const u8& commit_hartid_ = rtl_.output<u8, 1>("x_commit_hartid_o");
  const u8& commit_id_ = rtl_.output<u8, cvxif::kIdWidth>("x_commit_id_o");
  const u8& commit_kill_ = rtl_.output<u8, 1>("x_commit_kill_o");

  u8& result_valid_ = rtl_.input<u8, 1>("x_result_valid_i");
  const u8& result_ready_ = rtl_.output<u8, 1>("x_result_ready_o");
  u8& result_hartid_ = rtl_.input<u8, 1>("x_result_hartid_i");
  u8& result_id_ = rtl_.input<u8, cvxif::kIdWidth>("x_result_id_i");
  u32& result_data_ = rtl_.input<u32>("x_result_data_i");
  u8& result_rd_ = rtl_.input<u8, 5>("x_result_rd_i");
  u8& result_we_ = rtl_.input<u8, 1>("x_result_we_i");
};

}  // namespace pqvp::hart
