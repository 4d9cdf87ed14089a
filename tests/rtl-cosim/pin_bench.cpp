#include "tests/rtl-cosim/pin_bench.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "models/common/errors.hpp"

namespace pqvp::test {
namespace {

constexpr i64 kIds = cvxif::kIds;

void expect(bool holds, std::string_view complaint) {
  if (!holds) throw Mismatch(fmt::format("pin bench: {}", complaint));
}

}  // namespace

PinBench::PinBench(std::string_view plugin, u32 seed)
    : random_(seed), rtl_("tyrca", plugin_path(plugin)), hartid_(seed % 2) {}

void PinBench::run(unsigned cycles) {
  constexpr unsigned kPhaseCycles = 200;
  constexpr unsigned kDrainLimit = 1000;
  for (unsigned done = 0; done < cycles; done += kPhaseCycles) {
    // Fast and slow phases reach different corner cases.
    verdict_percent_ = 5 + random_.below(90);
    ready_percent_ = 20 + random_.below(81);
    for (unsigned i = 0; i < kPhaseCycles; ++i) cycle(false);
    verdict_percent_ = 50;
    for (unsigned i = 0; !in_flight_.empty(); ++i) {
      expect(i < kDrainLimit, "the RTL hangs");
      cycle(true);
    }
    port_.check_drained();
    expect(rtl_.save_state() == model_.block().save_state(),
           "the state is not that of the committed instructions");
  }
}

void PinBench::cycle(bool draining) {
  cvxif::CpuPins cpu{.compressed_valid = random_.chance(20),
                     .compressed_instr = static_cast<u16>(random_.word()),
                     .result_ready = random_.chance(ready_percent_)};
  choose_offer(draining);
  drive_offer(cpu);
  const std::deque<Instruction> before_verdict = in_flight_;
  drive_verdict(cpu);

  const cvxif::CoprocessorPins coprocessor = port_.cycle(cpu);

  expect(coprocessor.compressed_ready && !coprocessor.compressed_accept,
         "a compressed instruction was not rejected at once");
  const bool issues = cpu.issue_valid && coprocessor.issue_ready;
  for (std::size_t i = 0; i < in_flight_.size(); ++i) {
    if (in_flight_[i].verdict != before_verdict[i].verdict) note_verdict(in_flight_[i], issues);
    if (in_flight_[i].issued) ++in_flight_[i].cycles_since_issue;
  }
  if (issues) observe_issue(coprocessor);
  std::erase_if(in_flight_, [](const Instruction& each) {
    return each.issued &&
           (each.accepted ? each.verdict == Verdict::Kill : each.verdict != Verdict::None);
  });
  note(Case::StalledResult, coprocessor.result_valid && !cpu.result_ready);
  if (coprocessor.result_valid && cpu.result_ready) observe_result(coprocessor.result);
}

void PinBench::choose_offer(bool draining) {
  std::optional<i64> withdrawn;
  if (const Instruction* offer = waiting_offer()) {
    if (!random_.chance(8)) return;
    note(Case::WithdrawnAfterVerdict, offer->verdict != Verdict::None);
    withdrawn = offer->number;
    in_flight_.pop_back();
  }

  const i64 step = random_.chance(70) ? 1 : 1 + random_.below(kIds - 1);
  const i64 number = last_number_ + step;
  const i64 span = in_flight_.empty() ? 0 : number - in_flight_.front().number;
  const bool looks_unchanged = withdrawn && tag_of(*withdrawn) == tag_of(number);
  const bool offers = !draining && span < kIds && !looks_unchanged && random_.chance(75);
  note(offers ? Case::WithdrawnById : Case::WithdrawnByValid, withdrawn.has_value());
  if (!offers) return;

  note(Case::IdGap, step > 1);
  note(Case::IdWrap, span > number % kIds);
  note(Case::IdsSpanOverHalfTheRange, span >= kIds / 2);
  in_flight_.push_back({.number = number, .request = random_request(random_)});
  last_number_ = number;
}

void PinBench::drive_offer(cvxif::CpuPins& cpu) {
  // Whatever is not valid carries noise.
  cpu.offer(tag_of(random_.word()), random_request(random_).instruction,
            {random_.word(), random_.word(), random_.word()});
  Instruction* offer = waiting_offer();
  if (offer == nullptr) {
    cpu.end_offer();
    return;
  }
  offer->rs_valid |= random_.chance(60) ? cvxif::kAllOperands
                                        : static_cast<u8>(random_.below(cvxif::kAllOperands));
  note(Case::LateOperands, offer->rs_valid != cvxif::kAllOperands);
  std::array<u32, cvxif::kOperands> operands = cpu.rs;
  for (unsigned i = 0; i < cvxif::kOperands; ++i) {
    if (bits(offer->rs_valid, i, i) != 0) operands[i] = offer->request.operands[i];
  }
  cpu.offer(tag_of(offer->number), offer->request.instruction, operands);
  cpu.rs_valid = offer->rs_valid;
}

i64 PinBench::choose_verdict_target() {
  if (in_flight_.empty()) return last_number_ - random_.below(kIds);
  if (random_.chance(75))
    return in_flight_[random_.below(static_cast<u32>(in_flight_.size()))].number;
  // Any of the 16 numbers that an id can stand for at this moment.
  const i64 highest = std::max(in_flight_.back().number, in_flight_.front().number + kIds / 2 - 1);
  return highest - random_.below(kIds);
}

void PinBench::drive_verdict(cvxif::CpuPins& cpu) {
  cpu.commit_tag = tag_of(random_.word());
  cpu.commit_kill = random_.chance(30);
  if (!random_.chance(verdict_percent_)) return;

  const i64 target = choose_verdict_target();
  const bool kill = cpu.commit_kill;
  cpu.give_verdict(tag_of(target), kill);
  last_number_ = std::max(last_number_, target);

  const auto named = std::ranges::find(in_flight_, target, &Instruction::number);
  note(Case::SecondVerdict, named != in_flight_.end() && named->verdict != Verdict::None);
  unsigned covered = 0;
  for (Instruction& each : in_flight_) {
    if (each.verdict != Verdict::None || (kill ? each.number < target : each.number > target))
      continue;
    each.verdict = kill ? Verdict::Kill : Verdict::Commit;
    ++covered;
  }
  note(Case::VerdictForUnknownId, named == in_flight_.end() && covered > 0);
  note(kill ? Case::BatchKill : Case::BatchCommit, covered > 1);
}

void PinBench::note_verdict(const Instruction& instruction, bool issues_now) {
  const bool kill = instruction.verdict == Verdict::Kill;
  if (!instruction.issued && issues_now) {
    note(kill ? Case::KillWithIssue : Case::CommitWithIssue);
  } else if (!instruction.issued) {
    note(kill ? Case::KillBeforeIssue : Case::CommitBeforeIssue);
  } else if (instruction.accepted) {
    const u32 word = instruction.request.instruction;
    note(Case::CommitLongAfterIssue, !kill && instruction.cycles_since_issue > 25);
    note(Case::KillAfterIssue, kill);
    note(Case::KilledPermutation, kill && bits(word, 14, 12) == TYRCA_UNIT_KECCAK &&
                                      bits(word, 31, 25) == TYRCA_KECCAK_PERMUTE);
  }
}

void PinBench::observe_issue(const cvxif::CoprocessorPins& coprocessor) {
  Instruction& offer = in_flight_.back();
  offer.issued = true;
  offer.accepted = coprocessor.accept;
  expect(offer.accepted == decoder_.offload(offer.request).accepted, "acceptance differs");
  note(Case::Rejection, !offer.accepted);
}

void PinBench::observe_result(const cvxif::Result& result) {
  const auto oldest = std::ranges::find(in_flight_, true, &Instruction::accepted);
  expect(oldest != in_flight_.end() && oldest->verdict == Verdict::Commit &&
             tag_of(oldest->number) == result.tag,
         "the result is not that of the oldest committed instruction");
  const OffloadResponse expected = model_.offload(oldest->request);
  expect(result.we == expected.writes_rd, "write-back differs");
  expect(!result.we || result.data == expected.result, "a result differs");
  note(Case::WriteToX0, result.we && result.rd == 0);
  note(Case::NoWriteBack, !result.we);
  in_flight_.erase(oldest);
}

PinBench::Instruction* PinBench::waiting_offer() {
  return in_flight_.empty() || in_flight_.back().issued ? nullptr : &in_flight_.back();
}

cvxif::Tag PinBench::tag_of(i64 number) const { return {hartid_, static_cast<u8>(number % kIds)}; }

void PinBench::note(Case what, bool happened) {
  if (happened) seen_.insert(what);
}

}  // namespace pqvp::test
