#pragma once

#include <string>
#include <string_view>

#include "models/common/types.hpp"

namespace pqvp::apb {

// The signals of an APB link in one cycle that a rule concerns.
struct Pins {
  bool psel = false;
  bool penable = false;
  bool pwrite = false;
  u32 paddr = 0;
  u32 pwdata = 0;
  u8 pstrb = 0;
  bool pready = false;
};

// Watches an APB link, and throws Mismatch at the first broken rule.
// docs/reference/lockstep.md#protocol-checkers lists the rules.
class Checker {
 public:
  explicit Checker(std::string block) : block_(std::move(block)) {}

  // Takes the pins as they stand just before a rising edge.
  void check_cycle(const Pins& pins) {
    if (pins.psel || open_.psel) track(pins);
  }
  // Call this at the end of the run, when no transfer may still be open.
  void check_drained() const;
  void reset() { open_ = {}; }

 private:
  void track(const Pins& pins);
  [[noreturn]] void fail(std::string_view side, std::string_view rule, std::string_view what) const;

  std::string block_;
  Pins open_;  // The setup phase of the transfer in progress, if `psel` is set.
};

}  // namespace pqvp::apb
