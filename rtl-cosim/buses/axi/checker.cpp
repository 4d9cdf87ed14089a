#include "rtl-cosim/buses/axi/checker.hpp"

#include <fmt/format.h>

#include <bit>

#include "models/common/errors.hpp"

namespace pqvp::axi {
namespace {

constexpr u64 kPageBytes = 4096;
constexpr u32 kLongestShortBurst = 16;

}  // namespace

void Checker::check_reset(const Pins& pins) const {
  if (pins.aw.valid || pins.w.valid || pins.ar.valid) {
    fail(Side::Manager, "reset", "awvalid, wvalid or arvalid is high during reset");
  }
  if (pins.b.valid || pins.r.valid) {
    fail(Side::Subordinate, "reset", "bvalid or rvalid is high during reset");
  }
}

void Checker::check_cycle(const Pins& pins) {
  check_steady(Side::Manager, "aw", last_.aw, pins.aw);
  check_steady(Side::Manager, "w", last_.w, pins.w);
  check_steady(Side::Manager, "ar", last_.ar, pins.ar);
  check_steady(Side::Subordinate, "b", last_.b, pins.b);
  check_steady(Side::Subordinate, "r", last_.r, pins.r);
  last_ = pins;

  // Responses come first, since one may only answer what transferred in an earlier cycle.
  if (pins.r.valid) track_read(pins.r);
  if (pins.b.valid) check_response("b", pins.b.payload, completed_);
  if (pins.b.transfers()) completed_.pop_front();

  if (pins.ar.valid) check_burst("ar", pins.ar.payload);
  if (pins.ar.transfers()) reads_.push_back(pins.ar.payload);
  if (pins.aw.valid) check_burst("aw", pins.aw.payload);
  if (pins.aw.transfers()) writes_.push_back(pins.aw.payload);
  if (pins.w.transfers()) early_.push_back(pins.w.payload);
  match_write_data();
}

template <class Payload>
void Checker::check_steady(Side side, std::string_view name, const Channel<Payload>& last,
                           const Channel<Payload>& now) const {
  if (!last.valid || last.ready) return;
  if (!now.valid) fail(side, "held-valid", fmt::format("{0}valid fell before {0}ready", name));
  if (now.payload == last.payload) return;
  fail(side, "steady-payload", fmt::format("the {0} channel changed before {0}ready", name));
}

void Checker::check_burst(std::string_view channel, const Address& burst) const {
  const auto refuse = [&](std::string_view rule, std::string_view what) {
    fail(Side::Manager, rule,
         fmt::format("the burst on {} of {} × {} bytes at {:#010x} {}", channel, burst.beats,
                     burst.beat_bytes(), burst.address, what));
  };
  if (burst.burst == Burst::Reserved) refuse("burst-type", "has the reserved type 3");
  if (burst.beat_bytes() > data_bytes_) refuse("burst-size", "is wider than the data bus");
  if (burst.burst != Burst::Increment && burst.beats > kLongestShortBurst) {
    refuse("burst-length", "is over 16 beats long, which only INCR may be");
  }
  if (burst.burst == Burst::Wrap && (burst.beats == 1 || !std::has_single_bit(burst.beats) ||
                                     burst.address % burst.beat_bytes() != 0)) {
    refuse("wrap", "wraps, so it must be aligned and have 2, 4, 8 or 16 beats");
  }
  if (burst.address_of(burst.beats - 1) / kPageBytes != burst.address / kPageBytes) {
    refuse("boundary", "crosses a 4 KiB boundary");
  }
}

void Checker::check_response(std::string_view channel, const Response& response,
                             const std::deque<Address>& awaited) const {
  if (awaited.empty()) {
    fail(Side::Subordinate, "early-response",
         fmt::format("{}valid is high, but no request of an earlier cycle awaits it", channel));
  }
  if (response.id != awaited.front().id) {
    fail(Side::Subordinate, "response-id",
         fmt::format("{}id is {}, but the request has {}", channel, response.id,
                     awaited.front().id));
  }
  if (response.code == kExclusiveOkay) {
    fail(Side::Subordinate, "exclusive",
         fmt::format("{}resp is EXOKAY for an access that is not exclusive", channel));
  }
}

void Checker::track_read(const Channel<Response>& r) {
  check_response("r", r.payload, reads_);
  const bool is_last = beats_read_ + 1 == reads_.front().beats;
  if (r.payload.last != is_last) {
    fail(Side::Subordinate, "last",
         fmt::format("rlast is {:d} on beat {} of {}", r.payload.last, beats_read_ + 1,
                     reads_.front().beats));
  }
  if (!r.ready) return;
  beats_read_ = is_last ? 0 : beats_read_ + 1;
  if (is_last) reads_.pop_front();
}

void Checker::match_write_data() {
  for (; !writes_.empty() && !early_.empty(); early_.pop_front()) {
    const Address burst = writes_.front();
    const WriteData& beat = early_.front();
    const bool is_last = beats_written_ + 1 == burst.beats;
    if (beat.last != is_last) {
      fail(Side::Manager, "last",
           fmt::format("wlast is {:d} on beat {} of {}", beat.last, beats_written_ + 1,
                       burst.beats));
    }
    if ((beat.strobes & ~burst.lanes_of(beats_written_, data_bytes_)) != 0) {
      fail(Side::Manager, "strobes",
           fmt::format("wstrb is {:#x} for {} bytes at {:#010x}", beat.strobes, burst.beat_bytes(),
                       burst.address_of(beats_written_)));
    }
    beats_written_ = is_last ? 0 : beats_written_ + 1;
    if (!is_last) continue;
    completed_.push_back(burst);
    writes_.pop_front();
  }
}

void Checker::check_drained() const {
  if (!writes_.empty() || !early_.empty()) {
    fail(Side::Manager, "whole-write",
         writes_.empty() ? "it gave data without an address" : "a write lacks some of its data");
  }
  if (reads_.empty() && completed_.empty()) return;
  const bool is_offered = last_.r.valid || last_.b.valid;
  fail(is_offered ? Side::Manager : Side::Subordinate, "one-response",
       fmt::format("{} requests are left without {} response", reads_.size() + completed_.size(),
                   is_offered ? "taking their" : "a"));
}

void Checker::fail(Side side, std::string_view rule, std::string_view what) const {
  throw Mismatch(fmt::format("{}: the {} of the {} port broke the AXI rule \"{}\": {}", block_,
                             side == Side::Manager ? "manager" : "subordinate", port_, rule, what));
}

}  // namespace pqvp::axi
