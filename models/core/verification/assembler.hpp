#pragma once

#include <vector>

#include "models/core/isa/decoder.hpp"

namespace pqvp::core {

// Just enough of an assembler for the frames of random programs.
struct Assembler {
  u32 size() const { return static_cast<u32>(bytes.size()); }

  void emit(u32 encoding) {
    for (u32 i = 0; i < (is_compressed(encoding) ? 2 : 4); ++i) {
      bytes.push_back(static_cast<u8>(encoding >> 8 * i));
    }
  }
  // Any instruction with a 12-bit immediate or a CSR's number.
  void i_type(u8 row, u32 rd, u32 rs1, u32 imm) {
    emit(kRows[row].match | imm << 20 | rs1 << 15 | rd << 7);
  }
  void store_word(u32 rs2, u32 rs1, u32 imm) {
    emit(kRows[row_of("sw")].match | bits(imm, 11, 5) << 25 | rs2 << 20 | rs1 << 15 |
         bits(imm, 4, 0) << 7);
  }
  void load_word(u32 rd, u32 rs1, u32 imm) { i_type(row_of("lw"), rd, rs1, imm); }
  void jump(u32 distance) { emit(jump_by(distance)); }

  void set(u32 rd, u32 value) {
    const bool is_short = sign_extend(value, 12) == value;
    if (!is_short) emit(kRows[row_of("lui")].match | ((value + 0x800) & 0xffff'f000) | rd << 7);
    i_type(row_of("addi"), rd, is_short ? 0 : rd, value);
  }
  // Sets rd to the address that lies `distance` bytes past these two instructions.
  void point_past(u32 rd, u32 distance) {
    const u32 offset = distance + 8;
    emit(kRows[row_of("auipc")].match | ((offset + 0x800) & 0xffff'f000) | rd << 7);
    i_type(row_of("addi"), rd, rd, offset);
  }

  static constexpr u32 jump_by(u32 distance) {
    return kRows[row_of("jal")].match | bits(distance, 20, 20) << 31 | bits(distance, 10, 1) << 21 |
           bits(distance, 11, 11) << 20 | bits(distance, 19, 12) << 12;
  }

  std::vector<u8> bytes;
};

}  // namespace pqvp::core
