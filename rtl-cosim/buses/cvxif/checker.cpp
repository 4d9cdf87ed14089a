#include "rtl-cosim/buses/cvxif/checker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "models/common/errors.hpp"

namespace pqvp::cvxif {

void Checker::check_reset(const CpuPins& cpu, const CoprocessorPins& coprocessor) const {
  if (cpu.compressed_valid || cpu.issue_valid || cpu.register_valid || cpu.commit_valid) {
    fail(Side::Cpu, "reset", "a valid is high during reset");
  }
  if (coprocessor.result_valid) {
    fail(Side::Coprocessor, "reset", "result_valid is high during reset");
  }
}

void Checker::check_cycle(const CpuPins& cpu, const CoprocessorPins& coprocessor) {
  check_compressed(cpu, coprocessor);
  check_channels_move_as_one(cpu, coprocessor);
  // One instruction can pass through all of these in a single cycle, in this order.
  track_offer(cpu);
  const bool transfers = cpu.issue_valid && coprocessor.issue_ready;
  if (transfers) track_transfer(cpu, coprocessor);
  if (cpu.commit_valid) track_verdict(cpu);
  if (transfers || cpu.commit_valid) end_flights_without_result();
  track_result(cpu, coprocessor);
}

void Checker::check_drained() const {
  for (const Flight& flight : flights_) {
    if (flight.stage == Stage::Offered) continue;
    if (flight.verdict == Verdict::None) {
      fail(Side::Cpu, "verdict",
           fmt::format("id {} was neither committed nor killed", flight.tag.id));
    }
    fail(Side::Coprocessor, "one-result",
         fmt::format("id {} was accepted and committed but gave no result", flight.tag.id));
  }
}

void Checker::check_compressed(const CpuPins& cpu, const CoprocessorPins& coprocessor) const {
  if (cpu.compressed_valid && coprocessor.compressed_ready && coprocessor.compressed_accept &&
      bits(cpu.compressed_instr, 1, 0) == 3) {
    fail(Side::Coprocessor, "compressed",
         fmt::format("it accepted {:#06x}, which is not a compressed instruction",
                     cpu.compressed_instr));
  }
}

void Checker::check_channels_move_as_one(const CpuPins& cpu,
                                         const CoprocessorPins& coprocessor) const {
  if (cpu.issue_valid != cpu.register_valid) {
    fail(Side::Cpu, "joint-channels", "issue_valid and register_valid differ");
  }
  if (!cpu.issue_valid) return;
  if (cpu.issue_tag != cpu.register_tag) {
    fail(Side::Cpu, "joint-channels", "the issue and register channels differ in id or hartid");
  }
  if (coprocessor.issue_ready != coprocessor.register_ready) {
    fail(Side::Coprocessor, "joint-channels", "issue_ready and register_ready differ");
  }
}

void Checker::track_offer(const CpuPins& cpu) {
  const bool waiting = !flights_.empty() && flights_.back().stage == Stage::Offered;
  if (waiting && cpu.issue_valid && flights_.back().tag == cpu.issue_tag) {
    check_offer_steady(cpu);
  } else {
    if (waiting) flights_.pop_back();  // Withdrawn, along with any early commit or kill.
    if (cpu.issue_valid) begin_offer(cpu);
  }
  offered_rs_ = cpu.rs;
  offered_rs_valid_ = cpu.rs_valid;
}

void Checker::begin_offer(const CpuPins& cpu) {
  const u8 id = cpu.issue_tag.id;
  if (std::ranges::any_of(flights_, [&](const Flight& flight) { return flight.tag.id == id; })) {
    fail(Side::Cpu, "unique-id", fmt::format("it offered id {}, which is still in flight", id));
  }
  if (!flights_.empty() &&
      distance_from_oldest(id) < distance_from_oldest(flights_.back().tag.id)) {
    fail(Side::Cpu, "id-order",
         fmt::format("it offered id {} while ids {} to {} are in flight", id,
                     flights_.front().tag.id, flights_.back().tag.id));
  }
  flights_.push_back({.tag = cpu.issue_tag, .instr = cpu.instr});
  endings_[id % kIds] = Ending::NeverIssued;
}

void Checker::check_offer_steady(const CpuPins& cpu) const {
  const Flight& offer = flights_.back();
  if (cpu.instr != offer.instr) {
    fail(Side::Cpu, "steady-offer",
         fmt::format("the instruction of id {} changed from {:#010x} to {:#010x}", offer.tag.id,
                     offer.instr, cpu.instr));
  }
  for (unsigned i = 0; i < kOperands; ++i) {
    if (bits(offered_rs_valid_, i, i) == 0) continue;
    if (bits(cpu.rs_valid, i, i) == 0) {
      fail(Side::Cpu, "steady-operands",
           fmt::format("rs{} of id {} stopped being valid", i + 1, offer.tag.id));
    }
    if (cpu.rs[i] != offered_rs_[i]) {
      fail(Side::Cpu, "steady-operands",
           fmt::format("rs{} of id {} changed while valid", i + 1, offer.tag.id));
    }
  }
}

void Checker::track_transfer(const CpuPins& cpu, const CoprocessorPins& coprocessor) {
  Flight& offer = flights_.back();
  offer.stage = coprocessor.accept ? Stage::Accepted : Stage::Rejected;
  offer.writeback = coprocessor.writeback;
  const unsigned missing = coprocessor.register_read & ~cpu.rs_valid;
  if (coprocessor.accept && missing != 0) {
    fail(Side::Coprocessor, "await-operands",
         fmt::format("it accepted id {} before rs{}, which it reads, was valid", offer.tag.id,
                     std::countr_zero(missing) + 1));
  }
}

void Checker::track_verdict(const CpuPins& cpu) {
  if (flights_.empty()) return;
  // A commit may name an id that was never offered. An id outside those in flight counts as older
  // than all of them if it is at most half the id range behind the oldest.
  const unsigned named = distance_from_oldest(cpu.commit_tag.id);
  const bool precedes_all =
      named >= kIds / 2 && named > distance_from_oldest(flights_.back().tag.id);
  for (Flight& flight : flights_) {
    if (flight.verdict != Verdict::None) continue;
    const unsigned own = distance_from_oldest(flight.tag.id);
    if (cpu.commit_kill && (precedes_all || own >= named)) flight.verdict = Verdict::Kill;
    if (!cpu.commit_kill && !precedes_all && own <= named) flight.verdict = Verdict::Commit;
  }
}

void Checker::end_flights_without_result() {
  std::erase_if(flights_, [this](const Flight& flight) {
    const bool rejected = flight.stage == Stage::Rejected && flight.verdict != Verdict::None;
    const bool killed = flight.stage == Stage::Accepted && flight.verdict == Verdict::Kill;
    if (rejected) endings_[flight.tag.id % kIds] = Ending::Rejected;
    if (killed) endings_[flight.tag.id % kIds] = Ending::Killed;
    return rejected || killed;
  });
}

void Checker::track_result(const CpuPins& cpu, const CoprocessorPins& coprocessor) {
  const Result& result = coprocessor.result;
  if (result_stalled_ && (!coprocessor.result_valid || result != stalled_result_)) {
    fail(Side::Coprocessor, "steady-result",
         fmt::format("it {} the result of id {} before the core took it",
                     coprocessor.result_valid ? "changed" : "withdrew", stalled_result_.tag.id));
  }
  result_stalled_ = coprocessor.result_valid && !cpu.result_ready;
  if (!coprocessor.result_valid) return;
  stalled_result_ = result;

  const auto flight =
      std::ranges::find(flights_, result.tag.id, [](const Flight& each) { return each.tag.id; });
  if (flight == flights_.end()) fail_stray_result(result.tag.id);
  check_result(*flight, result);
  if (cpu.result_ready) {
    endings_[result.tag.id % kIds] = Ending::Answered;
    flights_.erase(flight);
  }
}

void Checker::check_result(const Flight& flight, const Result& result) const {
  const u8 id = flight.tag.id;
  if (flight.stage == Stage::Rejected) {
    fail(Side::Coprocessor, "no-result", fmt::format("it answered id {}, which it rejected", id));
  }
  if (flight.stage == Stage::Offered || flight.verdict == Verdict::None) {
    fail(Side::Coprocessor, "early-result",
         fmt::format("it answered id {} before its {}", id,
                     flight.stage == Stage::Offered ? "issue" : "commit"));
  }
  if (result.tag.hartid != flight.tag.hartid) {
    fail(Side::Coprocessor, "result-fields",
         fmt::format("the result of id {} is for hart {}, but hart {} issued it", id,
                     result.tag.hartid, flight.tag.hartid));
  }
  if (result.we != flight.writeback) {
    fail(Side::Coprocessor, "result-fields",
         fmt::format("the result of id {} has we = {:d}, but its issue had writeback = {:d}", id,
                     result.we, flight.writeback));
  }
  if (result.exc && std::any_of(&flight + 1, &flights_.back() + 1, [](const Flight& newer) {
        return newer.stage == Stage::Accepted;
      })) {
    fail(Side::Coprocessor, "precise-trap",
         fmt::format("id {} traps, but it has already accepted a newer instruction", id));
  }
  if (result.we && result.rd != bits(flight.instr, 11, 7)) {
    fail(Side::Coprocessor, "result-fields",
         fmt::format("the result of id {} goes to x{}, but the instruction names x{}", id,
                     result.rd, bits(flight.instr, 11, 7)));
  }
}

void Checker::fail_stray_result(u8 id) const {
  switch (endings_[id % kIds]) {
    case Ending::Rejected:
      fail(Side::Coprocessor, "no-result", fmt::format("it answered id {}, which it rejected", id));
    case Ending::Killed:
      fail(Side::Coprocessor, "no-result", fmt::format("it answered id {}, which was killed", id));
    case Ending::Answered:
      fail(Side::Coprocessor, "one-result", fmt::format("it answered id {} a second time", id));
    case Ending::NeverIssued: break;
  }
  fail(Side::Coprocessor, "one-result", fmt::format("it answered id {}, which was not issued", id));
}

unsigned Checker::distance_from_oldest(u8 id) const {
  return (kIds + id - flights_.front().tag.id) % kIds;
}

void Checker::fail(Side side, std::string_view rule, std::string_view what) const {
  throw Mismatch(fmt::format("{}: the {} broke the CV-X-IF rule \"{}\": {}", block_,
                             side == Side::Cpu ? "core" : "coprocessor", rule, what));
}

}  // namespace pqvp::cvxif
