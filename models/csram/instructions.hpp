#pragma once

#include <pqvp/encodings/csram.h>

#include <array>
#include <functional>
#include <string>

#include "models/common/block.hpp"

namespace pqvp::csram {

using Line = std::array<u8, CSRAM_LINE_BYTES>;

struct Operation {
  // The new destination line. `data` is the word stored. Null for an unknown opcode.
  Line (*compute)(const Line& a, const Line& b, const Line& d, u32 data) = nullptr;
  // How many of a, b and d, in that order, it reads through the read port.
  u32 reads = 0;
  u32 lane_bits = 0;  // 0 if it works on the whole line.
  const char* name = "";
  bool is_conditional = false;  // Whether b chooses the lanes that it writes.
};

const Operation& operation_of(u32 opcode);
// For a known opcode, such as "add.16".
std::string name_of(u32 opcode);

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

// The first CSRAM_ERROR_* that applies to an access to a C-SRAM of that many lines.
inline u32 error_of(Access access, u32 address, std::size_t size, u32 word, u32 lines) {
  if (address < CSRAM_INSTRUCTION_BASE) {
    const AddressRange memory{CSRAM_MEMORY_BASE, lines * CSRAM_LINE_BYTES};
    return memory.contains(address, static_cast<u32>(size)) ? CSRAM_ERROR_NONE
                                                            : CSRAM_ERROR_ADDRESS;
  }
  if (access == Access::Read || size != sizeof word) return CSRAM_ERROR_NOT_A_WORD;
  const Instruction in(address, word);
  const Operation& operation = operation_of(in.opcode);
  if (operation.compute == nullptr) return CSRAM_ERROR_OPCODE;
  if (in.d >= lines) return CSRAM_ERROR_DESTINATION;
  if (operation.reads >= 1 && in.a >= lines) return CSRAM_ERROR_FIRST_SOURCE;
  if (operation.reads >= 2 && in.b >= lines) return CSRAM_ERROR_SECOND_SOURCE;
  return CSRAM_ERROR_NONE;
}

// The bytes that a store reads and writes, if it is an instruction. `line_at` gives the contents of
// a line; where it cannot, a conditional copy counts as writing all its lanes.
Footprint footprint_of(u32 address, u32 word, u32 lines,
                       const std::function<std::optional<Line>(u32 index)>& line_at);

}  // namespace pqvp::csram
