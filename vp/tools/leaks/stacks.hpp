#pragma once

#include <map>

#include "models/core/hart/hart_state.hpp"
#include "vp/loader/firmware.hpp"

namespace pqvp::leaks {

// Tells the firmware's stacks apart, and knows how far down each reaches. A new sp that is computed
// from sp moves along the stack in use. Any other, such as one that is loaded, switches stacks.
class Stacks {
 public:
  static constexpr u8 kSp = core::StackMark::kSp;

  // `mark` must be as it is before the run.
  Stacks(const Firmware& image, const core::StackMark& mark);

  // Whether the result of such an instruction points into the stack if an operand does.
  static constexpr bool keeps_pointer(std::size_t index) {
    using core::row_of;
    return index == row_of("add") || index == row_of("addi") || index == row_of("sub") ||
           index == row_of("and") || index == row_of("andi");
  }
  bool is_from_sp(u8 reg) const { return is_from_sp_[reg]; }
  // A register other than sp has been written.
  void wrote(u8 reg, bool is_from_sp) { is_from_sp_[reg] = is_from_sp; }
  void set_sp(u32 sp, bool is_from_sp) {
    if (!is_from_sp) return switch_to(sp);
    in_use_.lowest = std::min(in_use_.lowest, sp);
    in_use_.highest = std::max(in_use_.highest, sp);
  }
  // The next value of sp is a switch, even if it is computed from this one.
  void begin_switch() { is_from_sp_ = {}; }
  // No other register counts as computed from sp any longer.
  void forget_copies() {
    is_from_sp_ = {};
    is_from_sp_[kSp] = true;
  }

  // What lies below `sp` on the stack in use.
  AddressRange below(u32 sp) const;
  bool contains(u32 address) const;

 private:
  // The values that sp has had on one stack.
  struct Extent {
    bool contains(u32 sp) const { return lowest <= sp && sp <= highest; }

    u32 lowest = 0;
    u32 highest = 0;
  };

  void switch_to(u32 sp);
  void put_aside(Extent extent);

  Extent in_use_;
  std::map<u32, Extent> others_;  // By their highest. They do not overlap.
  std::array<bool, core::kDiscardRegister + 1> is_from_sp_{};
};

}  // namespace pqvp::leaks
