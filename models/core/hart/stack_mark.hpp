#pragma once

#include "models/core/isa/decoder.hpp"

namespace pqvp::core {

// The lowest value that sp has had on the program's main stack. Watching sp costs one comparison
// for each frame, and also counts the parts of a frame that hold zero or are never used.
struct StackMark {
  static constexpr u8 kSp = 2;

  // Whether an instruction is one with which compilers make room on the stack.
  static bool may_lower(const Instruction& in) {
    if (in.rd != kSp) return false;
    switch (in.index) {
      case row_of("addi"): return in.rs1 != kSp || static_cast<i32>(in.imm) < 0;
      case row_of("add"):
      case row_of("sub"):
      case row_of("and"):
      case row_of("andi"): return true;
      default: return false;
    }
  }
  // The register that such an instruction starts from: sp, or x0 if it sets sp afresh.
  static u8 origin_of(const auto& in) { return in.rs1 == kSp || in.rs2 == kSp ? kSp : 0; }

  // Below `floor`, only a step down from the main stack counts. Anything else there is the stack of
  // some task, in the heap or in a variable.
  void note(u32 origin, u32 sp) {
    if (sp < lowest && (sp >= floor || origin >= lowest)) lowest = sp;
  }

  u32 lowest = 0;  // Set it to the top of the stack to begin measuring.
  u32 floor = 0;
};

}  // namespace pqvp::core
