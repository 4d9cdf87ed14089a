#pragma once

#include "models/common/memory.hpp"
#include "models/core/hart/trap.hpp"
#include "models/core/isa/decoder.hpp"

namespace pqvp::core {

// Watches the instructions that the slow path executes, without changing any cycle count. To see
// every instruction, it must call Hart::step_singly_for.
class Observer {
 public:
  virtual ~Observer() = default;

  // Called before `in`, at the program counter, runs. Return true after changing the hart or its
  // code: the hart then fetches again and calls this again.
  virtual bool before(const Instruction& /*in*/) { return false; }
  // A load or store of the core's own that succeeded. Only the low `size` bytes of `value` count.
  virtual void accessed(Access /*access*/, u32 /*address*/, u32 /*size*/, u32 /*value*/) {}
  // `in.rd` is the register that was actually written, or 0.
  virtual void retired(const Instruction& /*in*/, u32 /*pc*/) {}
  // An exception or an interrupt, whether or not it has a handler.
  virtual void trapped(const Trap& /*trap*/) {}
};

}  // namespace pqvp::core
