#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "rtl-cosim/buses/cvxif/pins.hpp"

namespace pqvp::cvxif {

// Watches both sides of a CV-X-IF link with one hart, and throws Mismatch at the first broken rule.
// docs/reference/lockstep.md#protocol-checkers lists the rules.
class Checker {
 public:
  explicit Checker(std::string block) : block_(std::move(block)) {}

  // Each takes the pins as they stand just before a rising edge.
  void check_reset(const CpuPins& cpu, const CoprocessorPins& coprocessor) const;
  void check_cycle(const CpuPins& cpu, const CoprocessorPins& coprocessor);
  // Call this at the end of the run, when nothing may still be in flight.
  void check_drained() const;

 private:
  enum class Side { Cpu, Coprocessor };
  enum class Stage { Offered, Accepted, Rejected };
  enum class Verdict { None, Commit, Kill };
  // How an id's last instruction ended, to explain a result that arrives after that.
  enum class Ending { NeverIssued, Rejected, Killed, Answered };

  struct Flight {
    Tag tag;
    u32 instr = 0;
    Stage stage = Stage::Offered;
    Verdict verdict = Verdict::None;
    bool writeback = false;
  };

  void check_compressed(const CpuPins& cpu, const CoprocessorPins& coprocessor) const;
  void check_channels_move_as_one(const CpuPins& cpu, const CoprocessorPins& coprocessor) const;
  void track_offer(const CpuPins& cpu);
  void begin_offer(const CpuPins& cpu);
  void check_offer_steady(const CpuPins& cpu) const;
  void track_transfer(const CpuPins& cpu, const CoprocessorPins& coprocessor);
  void track_verdict(const CpuPins& cpu);
  void end_flights_without_result();
  void track_result(const CpuPins& cpu, const CoprocessorPins& coprocessor);
  void check_result(const Flight& flight, const Result& result) const;
  [[noreturn]] void fail_stray_result(u8 id) const;

  unsigned distance_from_oldest(u8 id) const;
  [[noreturn]] void fail(Side side, std::string_view rule, std::string_view what) const;

  std::string block_;
  std::vector<Flight> flights_;  // Oldest first. Only the last can be a waiting offer.
  std::array<Ending, kIds> endings_{};
  std::array<u32, kOperands> offered_rs_{};
  u8 offered_rs_valid_ = 0;
  bool result_stalled_ = false;
  Result stalled_result_;
};

}  // namespace pqvp::cvxif
