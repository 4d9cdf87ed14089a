#pragma once

#include "models/common/memory.hpp"
#include "models/core/hart/trap.hpp"
#include "models/core/isa/decoder.hpp"

namespace pqvp::core {

// Watches as the hart's slow path executes instructions, which changes no cycle count. It sees
// those that the engines would run only while it has asked for that.
class Observer {
 public:
  virtual ~Observer() = default;

  // `in` is at the program counter. Returns true if it has changed the hart or its code, which then
  // starts afresh and comes here again.
  virtual bool before(const Instruction& /*in*/) { return false; }
  // A load or store of the core's own that succeeded. Only the low `size` bytes of `value` count.
  virtual void accessed(Access /*access*/, u32 /*address*/, u32 /*size*/, u32 /*value*/) {}
  // Its `rd` is the register that it did write, or 0.
  virtual void retired(const Instruction& /*in*/, u32 /*pc*/) {}
  // An exception or an interrupt, whether or not it has a handler.
  virtual void trapped(const Trap& /*trap*/) {}
};

}  // namespace pqvp::core
