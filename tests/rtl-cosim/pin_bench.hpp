#pragma once

#include <deque>
#include <optional>
#include <set>

#include "rtl-cosim/buses/cvxif/port.hpp"
#include "tests/rtl-cosim/tyrca_bench.hpp"

namespace pqvp::test {

// A random core on TYRCA's pins that uses all the freedom CV-X-IF gives it. It numbers instructions
// without wrapping, so it knows what a verdict covers without the RTL's or the checker's reasoning.
// The model, fed only the committed instructions, supplies the results and the state to expect.
class PinBench {
 public:
  enum class Case {
    WithdrawnByValid,
    WithdrawnById,
    WithdrawnAfterVerdict,
    LateOperands,
    CommitBeforeIssue,
    CommitWithIssue,
    CommitLongAfterIssue,
    KillBeforeIssue,
    KillWithIssue,
    KillAfterIssue,
    KilledPermutation,
    BatchCommit,
    BatchKill,
    VerdictForUnknownId,
    SecondVerdict,
    Rejection,
    StalledResult,
    IdGap,
    IdWrap,
    IdsSpanOverHalfTheRange,
    WriteToX0,
    NoWriteBack,
    Count
  };

  PinBench(std::string_view plugin, u32 seed);

  // Ends with nothing in flight. Throws Mismatch if the RTL does anything wrong.
  void run(unsigned cycles);
  bool saw(Case what) const { return seen_.contains(what); }

 private:
  enum class Verdict { None, Commit, Kill };

  struct Instruction {
    i64 number = 0;
    OffloadRequest request;
    u8 rs_valid = 0;
    bool issued = false;
    bool accepted = false;
    unsigned cycles_since_issue = 0;
    Verdict verdict = Verdict::None;
  };

  void cycle(bool draining);
  void choose_offer(bool draining);
  void drive_offer(cvxif::CpuPins& cpu);
  i64 choose_verdict_target();
  void drive_verdict(cvxif::CpuPins& cpu);
  void observe_issue(const cvxif::CoprocessorPins& coprocessor);
  void observe_result(const cvxif::Result& result);
  void note_verdict(const Instruction& instruction, bool issues_now);

  Instruction* waiting_offer();
  cvxif::Tag tag_of(i64 number) const;
  void note(Case what, bool happened = true);

  Dice random_;
  RtlInstance rtl_;
  cvxif::Port port_{rtl_};
  TyrcaBench model_{Implementation::Model};
  TyrcaBench decoder_{Implementation::Model};  // Sees killed instructions too; says what to accept.
  u8 hartid_;
  u32 verdict_percent_ = 0;
  u32 ready_percent_ = 0;
  i64 last_number_ = cvxif::kIds;
  std::deque<Instruction> in_flight_;
  std::set<Case> seen_;
};

}  // namespace pqvp::test
