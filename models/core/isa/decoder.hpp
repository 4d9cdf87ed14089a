#pragma once

#include <string>

#include "models/core/isa/isa.hpp"

namespace pqvp::core {

// A decoded instruction. Registers that it does not use are 0.
struct Instruction {
  u32 encoding = 0;  // As it is in memory: 16 bits if compressed.
  u32 imm = 0;       // For a CSR access, the CSR's number.
  u8 index = row_of("illegal");
  u8 length = 2;
  u8 rd = 0;
  u8 rs1 = 0;
  u8 rs2 = 0;
  u8 rs3 = 0;

  const Row& row() const { return kRows[index]; }
  Kind kind() const { return row().kind; }
};

constexpr bool is_compressed(u32 encoding) { return (encoding & 3) != 3; }

// The 32-bit instruction that a compressed one stands for, or 0 if it is reserved.
u32 expand_compressed(u16 encoding);

// If the instruction is compressed, the upper half of `encoding` is ignored. One that needs
// an extension outside `extensions` counts as unknown, and so is offloaded unless it is compressed.
Instruction decode(u32 encoding, Extensions extensions = kAllExtensions);

// Assembly text, without aliases. Instructions of any known block are named too.
std::string disassemble(const Instruction& instruction, u32 pc);

inline bool is_jump(const Instruction& in) {
  return in.kind() == Kind::Jal || in.kind() == Kind::Jalr;
}

inline bool is_atomic(const Instruction& in) {
  return in.kind() == Kind::LoadReserved || in.kind() == Kind::StoreConditional ||
         in.kind() == Kind::Amo;
}
inline bool accesses_memory(const Instruction& in) {
  return in.kind() == Kind::Load || in.kind() == Kind::Store || is_atomic(in);
}
// For an instruction that accesses memory. One that may write may read too.
inline bool writes_memory(const Instruction& in) {
  return in.kind() != Kind::Load && in.kind() != Kind::LoadReserved;
}

// ra and t0 are the link registers in the ISA's hints for return-address prediction.
constexpr bool is_link_register(u8 reg) { return reg == 1 || reg == 5; }
constexpr bool is_return(const Instruction& in) {
  return in.index == row_of("jalr") && in.rd == 0 && in.imm == 0 && is_link_register(in.rs1);
}

constexpr bool writes_csr(const Instruction& in) {
  return bits(in.encoding, 19, 15) != 0 || in.index == row_of("csrrw") ||
         in.index == row_of("csrrwi");
}

// The hints that open and close a region.
constexpr bool begins_region(const Instruction& in) {
  return in.index == row_of("slti") && in.rd == 0 && in.imm == 1;
}
constexpr bool ends_region(const Instruction& in) {
  return in.index == row_of("slti") && in.rd == 0 && in.rs1 == 0 && in.imm == 2;
}

}  // namespace pqvp::core
