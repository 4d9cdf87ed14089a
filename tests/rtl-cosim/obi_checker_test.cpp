// Each rule of the OBI checker on a trace that breaks it.
#include <fmt/format.h>

#include "rtl-cosim/buses/obi/checker.hpp"
#include "tests/rtl-cosim/bench_support.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test {
namespace {

struct ObiCycle {
  obi::ManagerPins manager;
  obi::SubordinatePins subordinate;
};

constexpr obi::ManagerPins kReadRequest{.req = true, .addr = 8, .be = 0b1111};
constexpr obi::ManagerPins kWriteRequest{
    .req = true, .addr = 8, .we = true, .be = 0b1111, .wdata = 1};
constexpr obi::SubordinatePins kGrant{.gnt = true};
constexpr obi::SubordinatePins kAnswer{.rvalid = true};
constexpr obi::SubordinatePins kGrantAndAnswer{.gnt = true, .rvalid = true};

std::string verdict_on(const std::vector<ObiCycle>& trace) {
  return mismatch_from([&] {
    obi::Checker checker("block", "data");
    for (const ObiCycle& cycle : trace) checker.check_cycle(cycle.manager, cycle.subordinate);
    checker.check_drained();
  });
}

auto broken(std::string_view side, std::string_view rule) {
  return contains(
      fmt::format("block: the {} of the data port broke the OBI rule \"{}\"", side, rule));
}

TEST_CASE("The OBI checker passes stalls, pipelining and idle grants") {
  obi::ManagerPins noisy_read = kReadRequest;
  noisy_read.wdata = 99;
  CHECK(verdict_on({{{}, kGrant},
                    {kReadRequest, {}},
                    {noisy_read, kGrant},
                    {kWriteRequest, kGrant},
                    {kReadRequest, kGrantAndAnswer},
                    {},
                    {{}, kAnswer},
                    {{}, kAnswer}}) == "no mismatch");
}

TEST_CASE("The OBI checker wants req and rvalid low in reset") {
  const obi::Checker checker("block", "data");
  CHECK_NOTHROW(checker.check_reset({}, kGrant));
  CHECK_THAT(mismatch_from([&] { checker.check_reset(kReadRequest, {}); }),
             broken("manager", "reset"));
  CHECK_THAT(mismatch_from([&] { checker.check_reset({}, kAnswer); }),
             broken("subordinate", "reset"));
}

TEST_CASE("The OBI checker wants a waiting request steady") {
  std::vector<obi::ManagerPins> changed(5, kWriteRequest);
  changed[0].req = false;
  changed[1].addr = 12;
  changed[2].we = false;
  changed[3].be = 0b0011;
  changed[4].wdata = 2;
  for (const obi::ManagerPins& second : changed) {
    CHECK_THAT(verdict_on({{kWriteRequest, {}}, {second, kGrant}}),
               broken("manager", "steady-request"));
  }
}

TEST_CASE("The OBI checker wants one run of bytes that starts at or after the address") {
  const auto request = [](u32 address, u8 be) {
    return verdict_on({{{.req = true, .addr = address, .be = be}, kGrant}, {{}, kAnswer}});
  };
  CHECK(request(0, 0b0110) == "no mismatch");
  CHECK(request(1, 0b0110) == "no mismatch");
  CHECK_THAT(request(2, 0b0110), broken("manager", "address"));
  CHECK_THAT(request(0, 0b0000), broken("manager", "byte-enables"));
  CHECK_THAT(request(0, 0b0101), broken("manager", "byte-enables"));
}

TEST_CASE("The OBI checker wants one response after each grant") {
  CHECK_THAT(verdict_on({{kReadRequest, kGrantAndAnswer}}),
             broken("subordinate", "early-response"));
  CHECK_THAT(verdict_on({{kReadRequest, kGrant}, {{}, kAnswer}, {{}, kAnswer}}),
             broken("subordinate", "early-response"));
  CHECK_THAT(verdict_on({{kReadRequest, kGrant}, {}}), broken("subordinate", "one-response"));
}

}  // namespace
}  // namespace pqvp::test
