#include "rtl-cosim/buses/obi/checker.hpp"

#include <fmt/format.h>

#include <bit>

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

void Checker::track_response(bool taken) {
  if (outstanding_ == 0) {
    fail(Side::Subordinate, "early-response", "rvalid is high, but no earlier grant awaits it");
  }
  if (taken) --outstanding_;
}

void Checker::track_request(const ManagerPins& manager, bool granted) {
  if (waiting_.req) {
    check_steady(manager);
  } else {
    check_byte_enables(manager);
  }
  if (granted) {
    waiting_.req = false;
    ++outstanding_;
  } else {
    waiting_ = manager;
  }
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

void Checker::check_byte_enables(const ManagerPins& manager) const {
  const auto first = static_cast<u32>(std::countr_zero(manager.be));
  const u64 run = manager.be >> first % 64;
  if (run == 0 || (run & (run + 1)) != 0) {
    fail(Side::Manager, "byte-enables",
         fmt::format("be is {:04b}, which is not one run of bytes", manager.be));
  }
  if (manager.addr % data_bytes_ > first) {
    fail(Side::Manager, "address",
         fmt::format("{:#010x} lies past the first byte of be = {:04b}", manager.addr, manager.be));
  }
}

void Checker::fail(Side side, std::string_view rule, std::string_view what) const {
  throw Mismatch(fmt::format("{}: the {} of the {} port broke the OBI rule \"{}\": {}", block_,
                             side == Side::Manager ? "manager" : "subordinate", port_, rule, what));
}

}  // namespace pqvp::obi
