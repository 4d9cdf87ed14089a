#include "rtl-cosim/buses/obi/checker.hpp"

#include <fmt/format.h>

#include "models/common/errors.hpp"

namespace pqvp::obi {

void Checker::check_reset(const ManagerPins& manager, const SubordinatePins& subordinate) const {
  if (manager.req) fail(Side::Manager, "reset", "req is high during reset");
  if (subordinate.rvalid) fail(Side::Subordinate, "reset", "rvalid is high during reset");
}

void Checker::check_drained() const {
  if (outstanding_ != 0) {
    fail(Side::Subordinate, "one-response",
         fmt::format("it left {} of its grants without a response", outstanding_));
  }
}

void Checker::fail_early_response() const {
  fail(Side::Subordinate, "early-response", "rvalid is high, but no earlier grant awaits it");
}

void Checker::check_steady(const ManagerPins& manager) const {
  if (manager.req && manager.addr == waiting_.addr && manager.we == waiting_.we &&
      manager.be == waiting_.be && (!manager.we || manager.wdata == waiting_.wdata)) {
    return;
  }
  fail(Side::Manager, "steady-request",
       fmt::format("it {} its request for {:#010x} before the grant",
                   manager.req ? "changed" : "withdrew", waiting_.addr));
}

void Checker::fail_byte_enables(u64 be) const {
  fail(Side::Manager, "byte-enables",
       fmt::format("be is {:04b}, which is not one run of bytes", be));
}

void Checker::fail_address(u32 address, u64 be) const {
  fail(Side::Manager, "address",
       fmt::format("{:#010x} lies past the first byte of be = {:04b}", address, be));
}

void Checker::fail(Side side, std::string_view rule, std::string_view what) const {
  throw Mismatch(fmt::format("{}: the {} of the {} port broke the OBI rule \"{}\": {}", block_,
                             side == Side::Manager ? "manager" : "subordinate", port_, rule, what));
}

}  // namespace pqvp::obi
