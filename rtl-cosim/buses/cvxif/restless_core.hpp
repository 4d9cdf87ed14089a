#pragma once

#include <deque>
#include <map>
#include <optional>

#include "models/common/offload.hpp"
#include "models/verification/dice.hpp"
#include "rtl-cosim/buses/cvxif/port.hpp"

namespace pqvp::cvxif {

// The core's side of CV-X-IF under random stalls. Operands, verdicts and the taking of results come
// late, and decoys are offered that must have no effect. With a Lookahead it also offers
// instructions back to back, and may use all the freedom that CV-X-IF gives it over ids.
//
// It numbers its offers without wrapping, so it knows what a verdict covers without the RTL's or
// the checker's reasoning.
class RestlessCore {
 public:
  RestlessCore(RtlInstance& rtl, Port& port, u32 seed);

  OffloadResponse offload(const OffloadRequest& request, Watchdog& watchdog);
  void idle_cycle();
  // Kills or withdraws whatever is still in flight.
  void drain();

 private:
  enum class Case : u8;
  enum class Verdict : u8 { None, Commit, Kill };
  struct Flight {
    i64 number = 0;
    OffloadRequest request;
    std::optional<u64> order;  // Its place in the program. A decoy has none.
    u8 rs_valid = 0;
    bool is_issued = false;
    bool is_accepted = false;
    Verdict verdict = Verdict::None;
  };

  void cycle();
  void choose_offer();
  std::optional<Flight> next_offer();
  void drive_offer(CpuPins& cpu);
  void drive_compressed(CpuPins& cpu);
  void drive_verdict(CpuPins& cpu);
  i64 choose_any_number();
  bool may_commit(const Flight& flight) const;
  void give_verdict(CpuPins& cpu, i64 number, Verdict verdict);
  void observe(const CpuPins& cpu, const CoprocessorPins& coprocessor);
  void observe_compressed(const CpuPins& cpu, const CoprocessorPins& coprocessor);
  void disown(Flight& flight);

  const OffloadRequest* request_at(u64 order) const;
  Flight* waiting_offer();
  Tag tag_of(i64 number) const { return {hartid_, static_cast<u8>(number % port_.ids())}; }
  bool stalls() { return dice_.chance(stall_percent_); }
  void note(Case what, bool happened = true) const;

  RtlInstance& rtl_;
  Port& port_;
  Dice dice_;
  const Lookahead* lookahead_ = rtl_.lookahead();
  bool batches_ = lookahead_ != nullptr && lookahead_->batches;
  // An id that is not in flight means something only if both sides wrap ids alike.
  bool skips_ids_ = batches_ && port_.id_width() == kIdWidth;
  u8 hartid_ = 0;
  std::size_t first_point_ = 0;
  u32 stall_percent_ = 25;

  std::deque<Flight> flights_;  // Oldest first. Only the last can be a waiting offer.
  i64 last_number_ = kIds;
  const OffloadRequest* wanted_ = nullptr;  // Null between instructions.
  u64 wanted_order_ = 0;
  u64 next_order_ = 0;  // To be offered.
  std::map<u64, OffloadResponse> answers_;
  OffloadRequest last_accepted_;
  bool is_draining_ = false;
  std::optional<u16> compressed_;
  u32 compressed_wait_ = 0;
};

}  // namespace pqvp::cvxif
