#pragma once

#include <bit>
#include <string>
#include <string_view>

#include "rtl-cosim/buses/obi/pins.hpp"

namespace pqvp::obi {

// Watches both sides of an OBI link, and throws Mismatch at the first broken rule.
// docs/reference/lockstep.md#protocol-checkers lists the rules.
class Checker {
 public:
  // `data_bytes` is a power of two.
  Checker(std::string block, std::string port, u32 data_bytes = kWordBytes)
      : block_(std::move(block)), port_(std::move(port)), data_bytes_(data_bytes) {}

  // Each takes the pins as they stand just before a rising edge.
  void check_reset(const ManagerPins& manager, const SubordinatePins& subordinate) const;
  void check_cycle(const ManagerPins& manager, const SubordinatePins& subordinate) {
    if (subordinate.rvalid) track_response(manager.rready);
    if (manager.req || waiting_.req) track_request(manager, subordinate.gnt);
  }
  // Part of check_cycle, for a subordinate that acts on a request before the edge.
  void check_byte_enables(const ManagerPins& manager) const {
    const auto first = static_cast<u32>(std::countr_zero(manager.be));
    const u64 run = manager.be >> first % 64;
    if (run == 0 || (run & (run + 1)) != 0) fail_byte_enables(manager.be);
    if ((manager.addr & (data_bytes_ - 1)) > first) fail_address(manager.addr, manager.be);
  }
  // Call this at the end of the run, when nothing may still be outstanding.
  void check_drained() const;
  // A reset ends all transfers.
  void reset() {
    waiting_ = {};
    outstanding_ = 0;
  }

 private:
  enum class Side { Manager, Subordinate };

  void track_response(bool taken) {
    if (outstanding_ == 0) fail_early_response();
    if (taken) --outstanding_;
  }
  void track_request(const ManagerPins& manager, bool granted) {
    waiting_.req ? check_steady(manager) : check_byte_enables(manager);
    if (granted) {
      waiting_.req = false;
      ++outstanding_;
    } else {
      waiting_ = manager;
    }
  }
  void check_steady(const ManagerPins& manager) const;
  [[noreturn]] void fail_early_response() const;
  [[noreturn]] void fail_byte_enables(u64 be) const;
  [[noreturn]] void fail_address(u32 address, u64 be) const;
  [[noreturn]] void fail(Side side, std::string_view rule, std::string_view what) const;

  std::string block_;
  std::string port_;
  u32 data_bytes_;
  ManagerPins waiting_;  // The last cycle's request, if it was not granted.
  u32 outstanding_ = 0;
};

}  // namespace pqvp::obi
