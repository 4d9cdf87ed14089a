#pragma once

#include <pqvp/encodings/csram.h>

#include <array>

#include "models/common/types.hpp"

namespace pqvp::csram {

using Line = std::array<u8, CSRAM_LINE_BYTES>;

struct Operation {
  // The new destination line. `data` is the word stored. Null for an unknown opcode.
  Line (*compute)(const Line& a, const Line& b, const Line& d, u32 data) = nullptr;
  // How many of a, b and d, in that order, it reads through the read port.
  u32 reads = 0;
};

const Operation& operation_of(u32 opcode);

// The fields of a store to the instruction window.
struct Instruction {
  Instruction(u32 address, u32 data)
      : opcode(bits(address, CSRAM_OPCODE_SHIFT + 7, CSRAM_OPCODE_SHIFT)),
        a(bits(data, 15, 0)),
        b(bits(data, 31, 16)),
        d(bits(address, CSRAM_OPCODE_SHIFT - 1, CSRAM_DESTINATION_SHIFT)) {}

  u32 opcode;
  u32 a;
  u32 b;
  u32 d;
};

}  // namespace pqvp::csram
