#pragma once

#include "models/core/isa/decoder.hpp"

namespace pqvp::core {

// The lowest value that sp has had on the program's main stack or, where tasks are followed, on the
// stack in use. Watching sp costs one comparison for each frame, and also counts the parts of a
// frame that hold zero or are never used.
struct StackMark {
  static constexpr u8 kSp = 2;

  // Which of the instructions that replace sp the engines leave to the slow path.
  enum class Watch : u8 { None, LikelySwitches, All };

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

  // Whether an instruction gives sp a value that it does not compute from sp.
  static bool replaces(const Instruction& in) {
    if (in.rd != kSp || in.kind() == Kind::Offload || is_jump(in)) return false;
    return accesses_memory(in) || in.kind() == Kind::Csr || origin_of(in) != kSp;
  }
  // Whether it does so as schedulers do. Compilers restore sp from a saved register, s0 to s11.
  static bool likely_switches(const Instruction& in) {
    constexpr u32 kZeroAndSaved = 0x0ffc0301;
    if (!replaces(in) || in.kind() == Kind::Csr) return false;
    return in.kind() == Kind::Load || (kZeroAndSaved >> (in.rs1 != 0 ? in.rs1 : in.rs2) & 1) == 0;
  }
  bool watches(const Instruction& in) const {
    return watch == Watch::All ? replaces(in) : watch != Watch::None && likely_switches(in);
  }

  // Below `floor`, only a step down from the main stack counts. Anything else there is the stack of
  // some task, in the heap or in a variable.
  void note(u32 origin, u32 sp) {
    if (sp < lowest && (sp >= floor || origin >= lowest)) lowest = sp;
  }

  u32 lowest = 0;  // Set it to the top of the stack to begin measuring.
  u32 floor = 0;
  // Under Watch::All, a step below both this and `lowest` takes the slow path.
  u32 limit = 0;
  u32 task_top = 0;           // The top of the stack in use, if that is a task's.
  Watch watch = Watch::None;  // A change needs the engine to drop its superblocks.
};

// Hears of what may switch stacks. Unlike an Observer, it costs other instructions nothing.
class StackListener {
 public:
  virtual ~StackListener() = default;

  // Called before an instruction that the mark watches writes its `result` to sp.
  virtual void replacing(const Instruction& in, u32 result) = 0;
  virtual void trapped() = 0;
  virtual void returned_from_trap() = 0;
};

}  // namespace pqvp::core
