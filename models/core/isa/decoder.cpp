#include "models/core/isa/decoder.hpp"

#include <array>

#include "models/common/vector_encoding.hpp"

namespace pqvp::core {
namespace {

// For each value of funct3 and the major opcode, the first row that can match.
const auto kFirstCandidate = [] {
  std::array<u8, 1024> first{};
  for (u32 key = 0; key < first.size(); ++key) {
    const u32 word = (key & 0x7f) | (key >> 7) << 12;
    while (((word ^ kRows[first[key]].match) & kRows[first[key]].mask & 0x707f) != 0) ++first[key];
  }
  return first;
}();

u32 immediate(Format format, u32 word) {
  switch (format) {
    case Format::I:
    case Format::Load: return sign_extend(bits(word, 31, 20), 12);
    case Format::Shift: return bits(word, 24, 20);
    case Format::Store: return sign_extend(bits(word, 31, 25) << 5 | bits(word, 11, 7), 12);
    case Format::B:
      return sign_extend(bits(word, 31, 31) << 12 | bits(word, 7, 7) << 11 |
                             bits(word, 30, 25) << 5 | bits(word, 11, 8) << 1,
                         13);
    case Format::U: return word & 0xfffff000;
    case Format::J:
      return sign_extend(bits(word, 31, 31) << 20 | bits(word, 19, 12) << 12 |
                             bits(word, 20, 20) << 11 | bits(word, 30, 21) << 1,
                         21);
    case Format::Csr:
    case Format::CsrImm: return bits(word, 31, 20);
    default: return 0;
  }
}

constexpr bool is_fused_multiply_add(u32 word) { return (word & 0x73) == 0x43; }

}  // namespace

Instruction decode(u32 encoding, Extensions extensions) {
  Instruction in;
  in.length = is_compressed(encoding) ? 2 : 4;
  in.encoding = is_compressed(encoding) ? encoding & 0xffff : encoding;
  if (is_compressed(encoding) && (extensions & kNoC) != 0) return in;
  const u32 word =
      is_compressed(encoding) ? expand_compressed(static_cast<u16>(encoding)) : encoding;

  in.index = kFirstCandidate[bits(word, 6, 0) | bits(word, 14, 12) << 7];
  const auto matches = [&](const Row& row) {
    return (word & row.mask) == row.match && is_enabled(row, extensions);
  };
  while (!matches(in.row())) ++in.index;
  const bool is_vector = is_vector_instruction(word);
  if (is_vector) in.index = row_of("offload");

  using enum Format;
  const Format format = in.row().format;
  const auto field = [word](unsigned low) { return static_cast<u8>(bits(word, low + 4, low)); };
  if (format != Store && format != B && format != Bare) in.rd = field(7);
  if (format != U && format != J && format != CsrImm && format != Bare) in.rs1 = field(15);
  if (format == R || format == Store || format == B || format == Atomic) in.rs2 = field(20);
  if (in.kind() == Kind::Offload) {
    in.rs3 = is_fused_multiply_add(word) || (extensions & kRs3AsInR4) != 0 ? field(27) : in.rd;
  }
  if (is_vector && !writes_scalar(word)) in.rd = 0;
  in.imm = immediate(format, word);
  return in;
}

}  // namespace pqvp::core
