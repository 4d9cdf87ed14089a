#pragma once

#include <span>
#include <vector>

#include "models/common/memory.hpp"

namespace pqvp::test {

inline constexpr u32 kCsramBase = 0x4000'0000;
inline constexpr u32 kCsramInstructions = 0x4400'0000;
inline constexpr u32 kCsramLine = 16;

struct CsramInstruction {
  u32 opcode = 0;
  u32 d = 0;
  u32 a = 0;
  u32 b = 0;  // Or the immediate; in form U its upper half, and `a` the lower.

  u32 address() const { return kCsramInstructions | opcode << 18 | d << 2; }
  u32 word() const { return b << 16 | a; }
};

// The C-SRAM as a flat memory without time. Its numbers are copied from
// docs/reference/blocks/csram.md, so that it checks encodings/csram.def too.
class CsramOracle {
 public:
  explicit CsramOracle(u32 size) : memory(size) {}

  static const std::vector<u32>& opcodes();
  // How many of a and b the opcode takes as lines.
  static u32 sources_of(u32 opcode);

  // Returns one of CSRAM_ERROR_*.
  u32 transfer(Access access, u32 address, std::span<u8> data);

  std::vector<u8> memory;

 private:
  u32 execute(const CsramInstruction& instruction);
};

}  // namespace pqvp::test
