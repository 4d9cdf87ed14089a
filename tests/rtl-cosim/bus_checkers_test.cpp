// Each rule of the APB and AXI checkers on a trace that breaks it.
#include <fmt/format.h>

#include "rtl-cosim/buses/apb/checker.hpp"
#include "rtl-cosim/buses/axi/checker.hpp"
#include "tests/rtl-cosim/bench_support.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test {
namespace {

using axi::Burst;

template <class Checker, class Pins>
std::string verdict_of(Checker checker, const std::vector<Pins>& trace) {
  return mismatch_from([&] {
    for (const Pins& pins : trace) checker.check_cycle(pins);
    checker.check_drained();
  });
}

std::string on_apb(const std::vector<apb::Pins>& trace) {
  return verdict_of(apb::Checker("block"), trace);
}
std::string on_axi(const std::vector<axi::Pins>& trace) {
  return verdict_of(axi::Checker("block", "m"), trace);
}

auto breaks(std::string_view side, std::string_view rule) {
  return Catch::Matchers::Matches(fmt::format(R"(block: the {} [^]*rule "{}"[^]*)", side, rule));
}

constexpr apb::Pins kSetup{.psel = true, .pwrite = true, .paddr = 8, .pwdata = 1, .pstrb = 15};
constexpr apb::Pins kWaiting{true, true, true, 8, 1, 15, false};
constexpr apb::Pins kReady{true, true, true, 8, 1, 15, true};

template <class Payload>
axi::Channel<Payload> offered(const Payload& payload) {
  return {true, false, payload};
}
template <class Payload>
axi::Channel<Payload> taken(const Payload& payload) {
  return {true, true, payload};
}

constexpr axi::Address kWord{.address = 0x100, .id = 3};
constexpr axi::Address kTwoWords{.address = 0x100, .id = 3, .beats = 2};
constexpr axi::WriteData kLastBeat{.strobes = 15};
constexpr axi::WriteData kEarlierBeat{.strobes = 15, .last = false};
constexpr axi::Response kLastAnswer{.id = 3};
constexpr axi::Response kEarlierAnswer{.id = 3, .last = false};

TEST_CASE("The APB checker passes waits, adjacent transfers and those of other completers") {
  CHECK(on_apb({kSetup, kWaiting, kReady, kSetup, kReady, {.penable = true}, {}}) == "no mismatch");
}

TEST_CASE("Each rule of the APB checker fires") {
  CHECK_THAT(on_apb({kReady}), breaks("requester", "setup"));
  CHECK_THAT(on_apb({kSetup, kReady, kReady}), breaks("requester", "setup"));
  CHECK_THAT(on_apb({{.psel = true, .pstrb = 1}}), breaks("requester", "read-strobes"));
  CHECK_THAT(on_apb({kSetup, kSetup}), breaks("requester", "access"));
  CHECK_THAT(on_apb({kSetup, kWaiting, {}}), breaks("requester", "access"));
  for (const apb::Pins& changed : {apb::Pins{true, true, false, 8, 1, 15},
                                   {true, true, true, 4, 1, 15},
                                   {true, true, true, 8, 2, 15},
                                   {true, true, true, 8, 1, 3}}) {
    CHECK_THAT(on_apb({kSetup, kWaiting, changed}), breaks("requester", "steady-request"));
  }
  CHECK_THAT(on_apb({kSetup, kWaiting}), breaks("completer", "completion"));
}

// The examples follow the equations in section A3.4.1 of ARM IHI 0022E.
TEST_CASE("The beats of an AXI burst have the specification's addresses and lanes") {
  const axi::Address unaligned{.address = 0x1007, .beats = 3};
  CHECK(unaligned.address_of(1) == 0x1008);
  CHECK(unaligned.lanes_of(0, 8) == 0x80);
  CHECK(unaligned.lanes_of(1, 8) == 0x0f);
  CHECK(unaligned.lanes_of(2, 8) == 0xf0);
  const axi::Address wrapping{.address = 0x1018, .beats = 4, .burst = Burst::Wrap};
  CHECK(wrapping.address_of(1) == 0x101c);
  CHECK(wrapping.address_of(2) == 0x1010);
  CHECK(axi::Address{.address = 0x1002, .beats = 4, .size = 0, .burst = Burst::Fixed}.lanes_of(
            3, 4) == 4);
  CHECK(axi::Address{.size = 6}.lanes_of(0, 64) == ~u64{0});
}

TEST_CASE("The AXI checker passes stalls, data before its address, and bursts that end at 4 KiB") {
  CHECK(on_axi({{.w = taken(kEarlierBeat), .ar = offered(kTwoWords)},
                {.aw = offered(kTwoWords), .ar = taken(kTwoWords)},
                {.aw = taken(kTwoWords), .w = taken(kLastBeat), .r = taken(kEarlierAnswer)},
                {.b = offered(kLastAnswer), .r = offered(kLastAnswer)},
                {.b = taken(kLastAnswer), .r = taken(kLastAnswer)},
                {.ar = taken(axi::Address{.address = 0xffe, .id = 3})},
                {.r = taken(kLastAnswer)}}) == "no mismatch");
}

TEST_CASE("Each handshake rule of the AXI checker fires on each channel") {
  const axi::Checker checker("block", "m");
  const axi::Pins requests{.aw = taken(kWord), .w = taken(kLastBeat), .ar = taken(kWord)};
  const axi::Response failed{.code = axi::kSubordinateError, .id = 3};
  const std::tuple<const char*, axi::Pins, axi::Pins> offers[] = {
      {"manager", {.aw = offered(kWord)}, {.aw = offered(kTwoWords)}},
      {"manager", {.w = offered(kLastBeat)}, {.w = offered(kEarlierBeat)}},
      {"manager", {.ar = offered(kWord)}, {.ar = offered(kTwoWords)}},
      {"subordinate", {.b = offered(kLastAnswer)}, {.b = offered(failed)}},
      {"subordinate", {.r = offered(kLastAnswer)}, {.r = offered(failed)}}};
  for (const auto& [side, offer, changed] : offers) {
    const axi::Pins pins = offer;
    CHECK_THAT(mismatch_from([&] { checker.check_reset(pins); }), breaks(side, "reset"));
    CHECK_THAT(on_axi({requests, offer, {}}), breaks(side, "held-valid"));
    CHECK_THAT(on_axi({requests, offer, changed}), breaks(side, "steady-payload"));
  }
}

TEST_CASE("Each rule of the AXI checker on a burst fires") {
  const std::pair<axi::Address, const char*> bursts[] = {
      {{.burst = Burst::Reserved}, "burst-type"},
      {{.size = 3}, "burst-size"},
      {{.beats = 17, .burst = Burst::Fixed}, "burst-length"},
      {{.beats = 3, .burst = Burst::Wrap}, "wrap"},
      {{.beats = 1, .burst = Burst::Wrap}, "wrap"},
      {{.address = 2, .beats = 2, .burst = Burst::Wrap}, "wrap"},
      {{.address = 0xffc, .beats = 2}, "boundary"}};
  for (const auto& [burst, rule] : bursts) {
    CHECK_THAT(on_axi({{.ar = offered(burst)}}), breaks("manager", rule));
    CHECK_THAT(on_axi({{.aw = offered(burst)}}), breaks("manager", rule));
  }
  CHECK_THAT(on_axi({{.aw = taken(kTwoWords), .w = taken(kLastBeat)}}), breaks("manager", "last"));
  CHECK_THAT(on_axi({{.w = taken(kEarlierBeat)}, {.aw = taken(kWord)}}), breaks("manager", "last"));
  CHECK_THAT(on_axi({{.aw = taken(axi::Address{.address = 1}), .w = taken(kLastBeat)}}),
             breaks("manager", "strobes"));
  CHECK_THAT(on_axi({{.aw = taken(kWord)}}), breaks("manager", "whole-write"));
  CHECK_THAT(on_axi({{.w = taken(kLastBeat)}}), breaks("manager", "whole-write"));
}

TEST_CASE("Each rule of the AXI checker on a response fires") {
  const axi::Pins read{.ar = taken(kWord)};
  const auto early = breaks("subordinate", "early-response");
  CHECK_THAT(on_axi({{.ar = taken(kWord), .r = offered(kLastAnswer)}}), early);
  CHECK_THAT(on_axi({{.aw = taken(kWord)}, {.w = taken(kLastBeat), .b = offered(kLastAnswer)}}),
             early);
  CHECK_THAT(on_axi({read, {.r = taken(kLastAnswer)}, {.r = taken(kLastAnswer)}}), early);
  CHECK_THAT(on_axi({read, {.r = taken(axi::Response{.id = 2})}}),
             breaks("subordinate", "response-id"));
  CHECK_THAT(on_axi({read, {.r = taken(axi::Response{.code = axi::kExclusiveOkay, .id = 3})}}),
             breaks("subordinate", "exclusive"));
  CHECK_THAT(on_axi({read, {.r = taken(kEarlierAnswer)}}), breaks("subordinate", "last"));
  CHECK_THAT(on_axi({read}), breaks("subordinate", "one-response"));
  CHECK_THAT(on_axi({read, {.r = offered(kLastAnswer)}}), breaks("manager", "one-response"));
}

}  // namespace
}  // namespace pqvp::test
