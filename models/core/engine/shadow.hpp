#pragma once

#include "models/core/engine/superblock.hpp"

namespace pqvp::core {

// Keeps values of its own beside the hart's, without making it take single steps. The interpreter
// runs a handler of the shadow's before each instruction, and nothing is translated. What takes the
// slow path, the shadow sees as an Observer.
class Shadow {
 public:
  virtual ~Shadow() = default;

  // Null sends the instruction to the slow path. A handler gets an Op with the instruction's
  // fields, and returns either next() or, having changed nothing, way_slow(). After next(), a store
  // or a jalr may still take the slow path, and so may a load that is not in place in a memory.
  virtual Op::Handler handler_for(const Instruction& in, u32 pc) = 0;
};

// A handler for arithmetic on registers other than sp may write the result itself, and return this
// in place of next(). That saves the interpreter's own handler.
inline WayOut skip_instruction(const Op* op, Context& context) { return next(op + 1, context); }

}  // namespace pqvp::core
