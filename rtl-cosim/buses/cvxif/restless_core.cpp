#include "rtl-cosim/buses/cvxif/restless_core.hpp"

#include <algorithm>

#include "models/common/errors.hpp"
#include "models/verification/coverage.hpp"

namespace pqvp::cvxif {

enum class RestlessCore::Case : u8 {
  OfferBehindAnother,
  LateOperand,
  Withdrawal,
  CommitWithOffer,
  CommitAfterIssue,
  KillWithOffer,
  KillAfterIssue,
  StalledResult,
  // The rest need batches.
  BatchCommit,
  BatchKill,
  SecondVerdict,
  // And these need ids that may be skipped.
  SkippedId,
  UnknownId,
};

namespace {

constexpr std::string_view kCaseNames[] = {"an offer while another instruction is in flight",
                                           "a late operand",
                                           "a withdrawn offer",
                                           "a commit with the offer",
                                           "a commit after the issue",
                                           "a kill with the offer",
                                           "a kill after the issue",
                                           "a result that has to wait",
                                           "one commit for several instructions",
                                           "one kill for several instructions",
                                           "a second verdict",
                                           "a skipped id",
                                           "a verdict for an id that is not in flight"};
constexpr u32 kForeignInstruction = 0x0000007f;  // Reserved for instructions of 80 bits and more.
constexpr u32 kCompressedPatience = 256;

}  // namespace

RestlessCore::RestlessCore(RtlInstance& rtl, Port& port, u32 seed)
    : rtl_(rtl), port_(port), dice_(seed) {
  if (lookahead_ == nullptr) return;
  if (batches_ && port_.has_hartid()) hartid_ = static_cast<u8>(dice_.below(2));
  const Case end = batches_ ? Case::SkippedId : Case::BatchCommit;
  std::vector<std::string> names(kCaseNames,
                                 skips_ids_ ? std::end(kCaseNames) : kCaseNames + std::size_t(end));
  for (std::string& name : names) name.insert(0, "CV-X-IF: ");
  first_point_ = lookahead_->coverage->declare(names);
}

void RestlessCore::note(Case what, bool happened) const {
  if (happened && lookahead_ != nullptr)
    lookahead_->coverage->hit(first_point_ + std::size_t(what));
}

OffloadResponse RestlessCore::offload(const OffloadRequest& request, Watchdog& watchdog) {
  // A binding may slip in instructions of its own, and then what was offered ahead was a bad guess.
  const auto ahead = std::ranges::find(flights_, wanted_order_, &Flight::order);
  if (ahead != flights_.end() && (ahead->request.instruction != request.instruction ||
                                  ahead->request.operands != request.operands)) {
    for (Flight& flight : flights_) disown(flight);
  }
  wanted_ = &request;
  u64 cycles = 0;
  for (; !answers_.contains(wanted_order_); ++cycles) {
    if (watchdog.expires()) {
      const auto flight = std::ranges::find(flights_, wanted_order_, &Flight::order);
      rtl_.hang(complaint_of_hang(flight != flights_.end() && flight->is_issued), cycles);
    }
    cycle();
  }
  wanted_ = nullptr;
  OffloadResponse response = answers_.extract(wanted_order_++).mapped();
  response.cycles = std::max<u64>(cycles, 1) - 1;
  if (response.accepted) last_accepted_ = request;
  return response;
}

void RestlessCore::idle_cycle() {
  if (lookahead_ == nullptr) return port_.idle_cycle();
  cycle();
}

void RestlessCore::drain() {
  is_draining_ = true;
  while (!flights_.empty()) cycle();
  is_draining_ = false;
}

void RestlessCore::cycle() {
  // Phases of few and of many stalls alternate, so that both full speed and long waits occur.
  if (dice_.one_in(128)) stall_percent_ = dice_.pick({0U, 25U, 50U, 75U});
  CpuPins cpu{.result_ready = !stalls()};
  choose_offer();
  drive_offer(cpu);
  drive_verdict(cpu);
  if (batches_) drive_compressed(cpu);
  observe(cpu, port_.cycle(cpu));
}

const OffloadRequest* RestlessCore::request_at(u64 order) const {
  if (wanted_ == nullptr || order == wanted_order_) return wanted_;
  const u64 index = order - wanted_order_ - 1;
  return lookahead_ != nullptr && index < lookahead_->upcoming.size() ? &lookahead_->upcoming[index]
                                                                      : nullptr;
}

RestlessCore::Flight* RestlessCore::waiting_offer() {
  return flights_.empty() || flights_.back().is_issued ? nullptr : &flights_.back();
}

// A decoy repeats a real instruction, so running it would change the state.
std::optional<RestlessCore::Flight> RestlessCore::next_offer() {
  const auto is_decoy = [](const Flight& flight) { return !flight.order; };
  const bool has_decoy = std::ranges::any_of(flights_, is_decoy);
  // Its kill would cover whatever follows it.
  if (is_draining_ || (has_decoy && !batches_)) return std::nullopt;
  const OffloadRequest* const next = request_at(next_order_);
  if (lookahead_ == nullptr && next == nullptr) return std::nullopt;
  if (stalls() && dice_.one_in(next != nullptr ? 3 : 8)) {
    if (batches_ && dice_.one_in(2)) return Flight{.request = {kForeignInstruction}};
    return Flight{.request = next != nullptr && dice_.one_in(2) ? *next : last_accepted_};
  }
  if (next == nullptr || (!flights_.empty() && stalls())) return std::nullopt;
  return Flight{.request = *next, .order = next_order_};
}

void RestlessCore::choose_offer() {
  std::optional<i64> withdrawn;
  if (const Flight* const offer = waiting_offer()) {
    if (offer->order || !dice_.one_in(4)) return;
    withdrawn = offer->number;
    flights_.pop_back();
    note(Case::Withdrawal);
  }
  const i64 step = skips_ids_ && dice_.chance(30) ? dice_.between(1, kIds - 1) : 1;
  const i64 number = last_number_ + step;
  if (!flights_.empty() && number - flights_.front().number >= port_.ids()) return;
  if (withdrawn && tag_of(*withdrawn) == tag_of(number)) return;
  std::optional<Flight> offer = next_offer();
  if (!offer) return;
  note(Case::SkippedId, step > 1);
  note(Case::OfferBehindAnother, std::ranges::any_of(flights_, &Flight::is_accepted));
  if (offer->order) ++next_order_;
  last_number_ = offer->number = number;
  flights_.push_back(*offer);
}

// Whatever is not valid is wrong, to expose RTL that samples it all the same.
void RestlessCore::drive_offer(CpuPins& cpu) {
  Flight* const offer = waiting_offer();
  if (offer == nullptr) {
    cpu.offer(tag_of(dice_.word()), last_accepted_.instruction, {dice_.word(), dice_.word()});
    return cpu.end_offer();
  }
  cpu.offer(tag_of(offer->number), offer->request.instruction, offer->request.operands);
  for (unsigned i = 0; i < kOperands; ++i) {
    if (!stalls()) offer->rs_valid |= static_cast<u8>(1U << i);
    if (bits(offer->rs_valid, i, i) == 0) cpu.rs[i] = ~cpu.rs[i];
  }
  cpu.rs_valid = offer->rs_valid;
  note(Case::LateOperand, cpu.rs_valid != kAllOperands);
}

// No extension may claim either kind of word: zero is illegal for good, and the rest are too long.
void RestlessCore::drive_compressed(CpuPins& cpu) {
  if (!compressed_ && port_.has_compressed_channel() && dice_.one_in(8)) {
    compressed_ = static_cast<u16>(dice_.one_in(2) ? 0 : dice_.word() | 3);
  }
  cpu.compressed_valid = compressed_.has_value();
  cpu.compressed_instr = compressed_.value_or(0);
  cpu.compressed_hartid = hartid_;
}

bool RestlessCore::may_commit(const Flight& flight) const {
  if (flight.verdict != Verdict::None) return true;  // It changes nothing.
  if (!flight.order) return flight.is_issued && !flight.is_accepted;
  return wanted_ != nullptr && (flight.order == wanted_order_ || lookahead_->may_commit);
}

// Any of the numbers that an id can stand for at this moment.
i64 RestlessCore::choose_any_number() {
  if (flights_.empty()) return last_number_ - dice_.below(kIds);
  return std::max(flights_.back().number, flights_.front().number + kIds / 2 - 1) -
         dice_.below(kIds);
}

void RestlessCore::drive_verdict(CpuPins& cpu) {
  cpu.commit_tag = tag_of(dice_.word());
  cpu.commit_kill = dice_.one_in(2);
  if (stalls() || (batches_ && dice_.one_in(2))) return;
  const auto oldest = std::ranges::find(flights_, Verdict::None, &Flight::verdict);
  i64 number = 0;
  if (skips_ids_ && dice_.one_in(4)) {
    number = choose_any_number();
  } else if (batches_ && !flights_.empty() && dice_.one_in(2)) {
    number = dice_.pick(flights_).number;
  } else if (oldest != flights_.end()) {
    number = oldest->number;
  } else {
    return;
  }
  const auto allows_commit = [&](const Flight& each) {
    return each.number > number || may_commit(each);
  };
  const bool kills_decoy = std::ranges::any_of(flights_, [&](const Flight& each) {
    return !each.order && each.verdict == Verdict::None && each.number >= number;
  });
  const bool can_commit = std::ranges::all_of(flights_, allows_commit);
  if (kills_decoy ? !can_commit || dice_.one_in(2) : batches_ && dice_.one_in(10)) {
    give_verdict(cpu, number, Verdict::Kill);
  } else if (can_commit) {
    give_verdict(cpu, number, Verdict::Commit);
  }
}

void RestlessCore::give_verdict(CpuPins& cpu, i64 number, Verdict verdict) {
  const bool kills = verdict == Verdict::Kill;
  cpu.give_verdict(tag_of(number), kills);
  last_number_ = std::max(last_number_, number);
  const auto named = std::ranges::find(flights_, number, &Flight::number);
  note(Case::SecondVerdict, named != flights_.end() && named->verdict != Verdict::None);
  unsigned covered = 0;
  for (Flight& flight : flights_) {
    if (flight.verdict != Verdict::None) continue;
    if (kills ? flight.number < number : flight.number > number) continue;
    flight.verdict = verdict;
    ++covered;
    note(kills ? Case::KillWithOffer : Case::CommitWithOffer, !flight.is_issued);
    note(kills ? Case::KillAfterIssue : Case::CommitAfterIssue, flight.is_accepted);
    if (kills) disown(flight);
  }
  note(Case::UnknownId, named == flights_.end() && covered > 0);
  note(kills ? Case::BatchKill : Case::BatchCommit, covered > 1);
}

// Makes it a decoy, so that its instruction is offered again.
void RestlessCore::disown(Flight& flight) {
  next_order_ = std::min(next_order_, flight.order.value_or(next_order_));
  flight.order.reset();
}

// The checker has made sure that a result belongs to an instruction that is committed.
void RestlessCore::observe(const CpuPins& cpu, const CoprocessorPins& coprocessor) {
  observe_compressed(cpu, coprocessor);
  if (cpu.issue_valid && coprocessor.issue_ready) {
    flights_.back().is_issued = true;
    flights_.back().is_accepted = coprocessor.accept;
  }
  note(Case::StalledResult, coprocessor.result_valid && !cpu.result_ready);
  const bool has_result = coprocessor.result_valid && cpu.result_ready;
  std::erase_if(flights_, [&](const Flight& flight) {
    if (!flight.is_issued || flight.verdict == Verdict::None) return false;
    if (!flight.order) return true;
    if (flight.is_accepted && !(has_result && coprocessor.result.tag == tag_of(flight.number))) {
      return false;
    }
    answers_[*flight.order] =
        flight.is_accepted ? response_to(coprocessor.result) : OffloadResponse();
    return true;
  });
}

void RestlessCore::observe_compressed(const CpuPins& cpu, const CoprocessorPins& coprocessor) {
  if (!cpu.compressed_valid) return;
  if (!coprocessor.compressed_ready) {
    if (++compressed_wait_ < kCompressedPatience) return;
    rtl_.hang("it does not answer on the compressed channel", compressed_wait_);
  }
  if (coprocessor.compressed_accept) {
    throw Mismatch(rtl_.block() + ": it accepts the illegal compressed instruction 0x0000");
  }
  compressed_.reset();
  compressed_wait_ = 0;
}

}  // namespace pqvp::cvxif
