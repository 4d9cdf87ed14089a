#include "rtl-cosim/buses/apb/checker.hpp"

#include <fmt/format.h>

#include "models/common/errors.hpp"

namespace pqvp::apb {

void Checker::track(const Pins& pins) {
  const auto refuse = [&](std::string_view rule, std::string_view what) {
    fail("requester", rule, fmt::format("{} for {:#010x}", what, open_.paddr));
  };
  if (!open_.psel) {
    open_ = pins;
    if (pins.penable) refuse("setup", "penable is high in the first cycle");
    if (!pins.pwrite && pins.pstrb != 0) refuse("read-strobes", "pstrb is not zero in the read");
    return;
  }
  if (!pins.psel || !pins.penable) {
    refuse("access", pins.psel ? "penable is low before pready" : "psel fell before pready");
  }
  if (pins.paddr != open_.paddr || pins.pwrite != open_.pwrite || pins.pstrb != open_.pstrb ||
      (pins.pwrite && pins.pwdata != open_.pwdata)) {
    refuse("steady-request", "it changed its request");
  }
  if (pins.pready) open_ = {};
}

void Checker::check_drained() const {
  if (!open_.psel) return;
  fail("completer", "completion", fmt::format("pready never came for {:#010x}", open_.paddr));
}

void Checker::fail(std::string_view side, std::string_view rule, std::string_view what) const {
  throw Mismatch(fmt::format("{}: the {} broke the APB rule \"{}\": {}", block_, side, rule, what));
}

}  // namespace pqvp::apb
