#include "models/csram/instructions.hpp"

#include <algorithm>
#include <functional>
#include <limits>

namespace pqvp::csram {
namespace {

using Operations = std::array<Operation, 256>;

// `Compute` gets each lane of a, b and d as a signed number, and the word stored.
template <class Lane, auto Compute>
Line in_each_lane(const Line& a, const Line& b, const Line& d, u32 data) {
  using Lanes = std::array<Lane, sizeof(Line) / sizeof(Lane)>;
  const auto first = std::bit_cast<Lanes>(a);
  const auto second = std::bit_cast<Lanes>(b);
  auto result = std::bit_cast<Lanes>(d);
  for (std::size_t i = 0; i < result.size(); ++i) {
    result[i] = static_cast<Lane>(Compute(first[i], second[i], result[i], data));
  }
  return std::bit_cast<Line>(result);
}

template <u32 Flags>
i64 copy_if(i64 a, i64 b, i64 d, u32 /*data*/) {
  return (b & Flags) != 0 ? a : d;
}

i64 broadcast(i64 /*a*/, i64 /*b*/, i64 /*d*/, u32 data) { return data; }
i64 absolute(i64 a, i64 /*b*/, i64 /*d*/, u32 /*data*/) { return std::abs(a); }
i64 multiply_add(i64 a, i64 b, i64 d, u32 /*data*/) { return d + a * b; }

i64 compare(i64 a, i64 b, i64 /*d*/, u32 /*data*/) {
  if (a == b) return CSRAM_FLAG_EQUAL;
  return a > b ? CSRAM_FLAG_GREATER : CSRAM_FLAG_LESS;
}

template <class Function, bool Inverts = false>
i64 of_both(i64 a, i64 b, i64 /*d*/, u32 /*data*/) {
  return Inverts ? ~Function()(a, b) : Function()(a, b);
}

template <class Lane, class Function>
i64 saturated(i64 a, i64 b, i64 /*d*/, u32 /*data*/) {
  return std::clamp<i64>(Function()(a, b), std::numeric_limits<Lane>::min(),
                         std::numeric_limits<Lane>::max());
}

template <class Lane, bool Left>
u64 shifted(i64 a, i64 /*b*/, i64 /*d*/, u32 data) {
  const u64 value = static_cast<std::make_unsigned_t<Lane>>(a);
  const u32 distance = std::min(bits(data, 31, 16), 32U);
  return Left ? value << distance : value >> distance;
}

template <class Lane>
constexpr void add_lane_operations(Operations& table, u32 lanes) {
  constexpr u32 kGreater = CSRAM_FLAG_GREATER;
  constexpr u32 kLess = CSRAM_FLAG_LESS;
  constexpr u32 kEqual = CSRAM_FLAG_EQUAL;
  constexpr u32 kBits = 8 * sizeof(Lane);
  Operation* const row = table.data() + lanes;
  row[CSRAM_BROADCAST] = {in_each_lane<Lane, broadcast>, 0, kBits, "broadcast"};
  row[CSRAM_COPY_IF_EQ] = {in_each_lane<Lane, copy_if<kEqual>>, 2, kBits, "copy_if_eq"};
  row[CSRAM_COPY_IF_GE] = {in_each_lane<Lane, copy_if<kGreater | kEqual>>, 2, kBits, "copy_if_ge"};
  row[CSRAM_COPY_IF_GT] = {in_each_lane<Lane, copy_if<kGreater>>, 2, kBits, "copy_if_gt"};
  row[CSRAM_COPY_IF_LE] = {in_each_lane<Lane, copy_if<kLess | kEqual>>, 2, kBits, "copy_if_le"};
  row[CSRAM_COPY_IF_LT] = {in_each_lane<Lane, copy_if<kLess>>, 2, kBits, "copy_if_lt"};
  row[CSRAM_COPY_IF_NE] = {in_each_lane<Lane, copy_if<kGreater | kLess>>, 2, kBits, "copy_if_ne"};
  for (u32 opcode = CSRAM_COPY_IF_EQ; opcode <= CSRAM_COPY_IF_NE; ++opcode) {
    row[opcode].is_conditional = true;
  }
  row[CSRAM_SHIFT_LEFT] = {in_each_lane<Lane, shifted<Lane, true>>, 1, kBits, "shift_left"};
  row[CSRAM_SHIFT_RIGHT] = {in_each_lane<Lane, shifted<Lane, false>>, 1, kBits, "shift_right"};
  row[CSRAM_ABSOLUTE] = {in_each_lane<Lane, absolute>, 1, kBits, "absolute"};
  row[CSRAM_ADD] = {in_each_lane<Lane, of_both<std::plus<>>>, 2, kBits, "add"};
  row[CSRAM_SUBTRACT] = {in_each_lane<Lane, of_both<std::minus<>>>, 2, kBits, "subtract"};
  row[CSRAM_COMPARE] = {in_each_lane<Lane, compare>, 2, kBits, "compare"};
  row[CSRAM_MULTIPLY] = {in_each_lane<Lane, of_both<std::multiplies<>>>, 2, kBits, "multiply"};
  row[CSRAM_MULTIPLY_ADD] = {in_each_lane<Lane, multiply_add>, 3, kBits, "multiply_add"};
  row[CSRAM_ADD_SATURATED] = {in_each_lane<Lane, saturated<Lane, std::plus<>>>, 2, kBits,
                              "add_saturated"};
  row[CSRAM_SUBTRACT_SATURATED] = {in_each_lane<Lane, saturated<Lane, std::minus<>>>, 2, kBits,
                                   "subtract_saturated"};
}

// Byte i of the result is byte i ^ Distance of a.
template <std::size_t Distance, u8 Inversion = 0>
Line moved(const Line& a, const Line& /*b*/, const Line& /*d*/, u32 /*data*/) {
  Line result;
  for (std::size_t i = 0; i < result.size(); ++i) result[i] = a[i ^ Distance] ^ Inversion;
  return result;
}

Line or_reduce(const Line& a, const Line& /*b*/, const Line& /*d*/, u32 /*data*/) {
  Line result{};
  if (a != result) result.fill(0xff);
  return result;
}

constexpr Operations kOperations = [] {
  Operations table;
  add_lane_operations<std::int8_t>(table, CSRAM_LANES8);
  add_lane_operations<std::int16_t>(table, CSRAM_LANES16);
  add_lane_operations<i32>(table, CSRAM_LANES32);
  table[CSRAM_COPY] = {moved<0>, 1, 0, "copy"};
  table[CSRAM_NOT] = {moved<0, 0xff>, 1, 0, "not"};
  table[CSRAM_SWAP32] = {moved<4>, 1, 0, "swap32"};
  table[CSRAM_SWAP64] = {moved<8>, 1, 0, "swap64"};
  table[CSRAM_OR_REDUCE] = {or_reduce, 1, 0, "or_reduce"};
  table[CSRAM_AND] = {in_each_lane<i64, of_both<std::bit_and<>>>, 2, 0, "and"};
  table[CSRAM_OR] = {in_each_lane<i64, of_both<std::bit_or<>>>, 2, 0, "or"};
  table[CSRAM_XOR] = {in_each_lane<i64, of_both<std::bit_xor<>>>, 2, 0, "xor"};
  table[CSRAM_NAND] = {in_each_lane<i64, of_both<std::bit_and<>, true>>, 2, 0, "nand"};
  table[CSRAM_NOR] = {in_each_lane<i64, of_both<std::bit_or<>, true>>, 2, 0, "nor"};
  table[CSRAM_XNOR] = {in_each_lane<i64, of_both<std::bit_xor<>, true>>, 2, 0, "xnor"};
  return table;
}();

}  // namespace

const Operation& operation_of(u32 opcode) { return kOperations[opcode]; }

std::string name_of(u32 opcode) {
  const Operation& operation = kOperations[opcode];
  return operation.name +
         (operation.lane_bits != 0 ? "." + std::to_string(operation.lane_bits) : "");
}

Footprint footprint_of(u32 address, u32 word, u32 lines,
                       const std::function<std::optional<Line>(u32 index)>& line_at) {
  if (address < CSRAM_INSTRUCTION_BASE ||
      error_of(Access::Write, address, sizeof word, word, lines) != CSRAM_ERROR_NONE) {
    return {};
  }
  const Instruction in(address, word);
  const Operation& operation = kOperations[in.opcode];
  const auto range_of = [](u32 line) {
    return AddressRange{CSRAM_MEMORY_BASE + line * CSRAM_LINE_BYTES, CSRAM_LINE_BYTES};
  };

  Footprint footprint;
  if (const std::optional<Line> flags = operation.is_conditional ? line_at(in.b) : std::nullopt) {
    Line ones;
    ones.fill(0xff);
    const Line chosen = operation.compute(ones, *flags, {}, word);
    for (u32 byte = 0; byte < CSRAM_LINE_BYTES; ++byte) {
      if (chosen[byte] != 0) footprint.push_back({Access::Write, {range_of(in.d).base + byte, 1}});
    }
  } else {
    footprint.push_back({Access::Write, range_of(in.d)});
  }
  const std::array sources = {in.a, in.b, in.d};
  for (const u32 line : std::span(sources).first(operation.reads)) {
    footprint.push_back({Access::Read, range_of(line)});
  }
  return footprint;
}

}  // namespace pqvp::csram
