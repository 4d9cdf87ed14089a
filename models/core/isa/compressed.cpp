#include "models/core/isa/decoder.hpp"

namespace pqvp::core {
namespace {

constexpr u32 kReserved = 0;
constexpr u32 kRa = 1;
constexpr u32 kSp = 2;

consteval u32 op(std::string_view name) { return kRows[row_of(name)].match; }

constexpr u32 r_type(u32 match, u32 rd, u32 rs1, u32 rs2) {
  return match | rd << 7 | rs1 << 15 | rs2 << 20;
}
constexpr u32 i_type(u32 match, u32 rd, u32 rs1, u32 imm) {
  return match | rd << 7 | rs1 << 15 | imm << 20;
}
constexpr u32 store_word(u32 base, u32 source, u32 offset) {
  return r_type(op("sw"), bits(offset, 4, 0), base, source) | bits(offset, 11, 5) << 25;
}
constexpr u32 branch_on_zero(u32 match, u32 rs1, u32 offset) {
  return match | rs1 << 15 | bits(offset, 12, 12) << 31 | bits(offset, 10, 5) << 25 |
         bits(offset, 4, 1) << 8 | bits(offset, 11, 11) << 7;
}
constexpr u32 jump(u32 rd, u32 offset) {
  return op("jal") | rd << 7 | bits(offset, 20, 20) << 31 | bits(offset, 10, 1) << 21 |
         bits(offset, 11, 11) << 20 | bits(offset, 19, 12) << 12;
}

// The fields of a compressed instruction.
struct Fields {
  u32 word;

  // Bits `high` to `low`, moved so that the lowest is at `position`.
  u32 at(unsigned high, unsigned low, unsigned position = 0) const {
    return bits(word, high, low) << position;
  }
  u32 rd() const { return at(11, 7); }
  u32 rs2() const { return at(6, 2); }
  u32 short_rs1() const { return 8 + at(9, 7); }
  u32 short_rs2() const { return 8 + at(4, 2); }
  u32 imm() const { return sign_extend(at(12, 12, 5) | at(6, 2), 6); }
  u32 word_offset() const { return at(12, 10, 3) | at(6, 6, 2) | at(5, 5, 6); }
  u32 jump_offset() const {
    return sign_extend(at(12, 12, 11) | at(11, 11, 4) | at(10, 9, 8) | at(8, 8, 10) | at(7, 7, 6) |
                           at(6, 6, 7) | at(5, 3, 1) | at(2, 2, 5),
                       12);
  }
  u32 branch_offset() const {
    return sign_extend(at(12, 12, 8) | at(11, 10, 3) | at(6, 5, 6) | at(4, 3, 1) | at(2, 2, 5), 9);
  }
};

u32 shift(u32 match, u32 rd, Fields c) {
  return c.at(12, 12) != 0 ? kReserved : i_type(match, rd, rd, c.rs2());
}

u32 arithmetic(Fields c) {
  const u32 rd = c.short_rs1();
  switch (c.at(11, 10)) {
    case 0: return shift(op("srli"), rd, c);
    case 1: return shift(op("srai"), rd, c);
    case 2: return i_type(op("andi"), rd, rd, c.imm());
    default: break;
  }
  constexpr u32 kOperations[] = {op("sub"), op("xor"), op("or"), op("and")};
  return c.at(12, 12) != 0 ? kReserved : r_type(kOperations[c.at(6, 5)], rd, rd, c.short_rs2());
}

u32 upper_immediate(Fields c) {
  if (c.imm() == 0) return kReserved;
  if (c.rd() != kSp) return op("lui") | c.rd() << 7 | c.imm() << 12;
  const u32 adjustment =
      c.at(12, 12, 9) | c.at(6, 6, 4) | c.at(5, 5, 6) | c.at(4, 3, 7) | c.at(2, 2, 5);
  return i_type(op("addi"), kSp, kSp, sign_extend(adjustment, 10));
}

u32 jump_or_move(Fields c) {
  const bool adds = c.at(12, 12) != 0;
  if (c.rs2() != 0) return r_type(op("add"), c.rd(), adds ? c.rd() : 0, c.rs2());
  if (c.rd() != 0) return i_type(op("jalr"), adds ? kRa : 0, c.rd(), 0);
  return adds ? op("ebreak") : kReserved;
}

}  // namespace

u32 expand_compressed(u16 encoding) {
  const Fields c{encoding};
  // In octal: the quadrant, then funct3.
  switch (c.at(1, 0, 3) | c.at(15, 13)) {
    case 000: {
      const u32 offset = c.at(12, 11, 4) | c.at(10, 7, 6) | c.at(6, 6, 2) | c.at(5, 5, 3);
      return offset == 0 ? kReserved : i_type(op("addi"), c.short_rs2(), kSp, offset);
    }
    case 002: return i_type(op("lw"), c.short_rs2(), c.short_rs1(), c.word_offset());
    case 006: return store_word(c.short_rs1(), c.short_rs2(), c.word_offset());
    case 010: return i_type(op("addi"), c.rd(), c.rd(), c.imm());
    case 011: return jump(kRa, c.jump_offset());
    case 012: return i_type(op("addi"), c.rd(), 0, c.imm());
    case 013: return upper_immediate(c);
    case 014: return arithmetic(c);
    case 015: return jump(0, c.jump_offset());
    case 016: return branch_on_zero(op("beq"), c.short_rs1(), c.branch_offset());
    case 017: return branch_on_zero(op("bne"), c.short_rs1(), c.branch_offset());
    case 020: return shift(op("slli"), c.rd(), c);
    case 022: {
      const u32 offset = c.at(12, 12, 5) | c.at(6, 4, 2) | c.at(3, 2, 6);
      return c.rd() == 0 ? kReserved : i_type(op("lw"), c.rd(), kSp, offset);
    }
    case 024: return jump_or_move(c);
    case 026: return store_word(kSp, c.rs2(), c.at(12, 9, 2) | c.at(8, 7, 6));
    default: return kReserved;
  }
}

}  // namespace pqvp::core
