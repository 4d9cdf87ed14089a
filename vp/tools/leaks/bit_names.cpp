#include "vp/tools/leaks/bit_names.hpp"

namespace pqvp::leaks {
namespace {

enum class BitFlow : u8 { Mixed, Xor, Mask, Shift };

BitFlow flow_of(const core::Row& row, Value a, Value b) {
  using namespace core::detail;
  if (row.kind != core::Kind::Alu && row.kind != core::Kind::AluImm) return BitFlow::Mixed;
  const auto is_any_of = [&row](auto... computes) { return ((row.compute == computes) || ...); };
  const bool is_move = row.compute == add && (a.most() == 0 || b.most() == 0);
  if (is_move || is_any_of(bit_xor, xnor)) return BitFlow::Xor;
  if (is_any_of(bit_and, bit_or, bit_clear, or_not)) return BitFlow::Mask;
  return b.secret == 0 && is_any_of(sll, srl, sra, rol, ror) ? BitFlow::Shift : BitFlow::Mixed;
}

// Multiplications make sure that no few names add up to zero, as those of a shift register would.
u64 name_from(u64 seed, u32 bit) {
  u64 name = seed * 32 + bit;
  for (int round = 0; round < 3; ++round) {
    name *= 0x9e37'79b9'7f4a'7c15;
    name ^= name >> 32;
  }
  return name;
}

}  // namespace

BitNames::Names BitNames::names_of(Operand operand) const {
  const Word& word = registers_[operand.reg];
  Names names{};
  for (u32 rest = operand.value.secret; rest != 0; rest &= rest - 1) {
    const u32 bit = std::countr_zero(rest);
    names[bit] = word.seed != 0 ? name_from(word.seed, bit) : word.names[bit];
  }
  return names;
}

void BitNames::store(u32 address, u8 source, u32 bits) {
  Stored& stored = slot_for(address);
  stored.address = address;
  stored.bits = bits;
  stored.word.take(registers_[source]);
}

u32 BitNames::follow(std::size_t row, u8 rd, Operand a, Operand b, u32 bits) {
  const BitFlow flow = flow_of(core::kRows[row], a.value, b.value);
  if (flow == BitFlow::Mixed) {
    registers_[rd].seed = ++seeds_;
    if (core::kRows[row].kind != core::Kind::Load) return bits;
    const u32 address = a.value.word + b.value.word;
    if (const Stored& stored = slot_for(address);
        stored.address == address && stored.bits == bits) {
      registers_[rd].take(stored.word);
    } else {
      store(address, rd, bits);
    }
    return bits;
  }
  const Names first = names_of(a);
  const Names second = names_of(b);
  Names& result = registers_[rd].names;
  registers_[rd].seed = 0;
  ++seeds_;
  for (u32 bit = 0; bit < first.size(); ++bit) {
    if (flow == BitFlow::Shift) {
      u32 places = core::kRows[row].compute(1U << bit, b.value.word);
      for (; places != 0; places &= places - 1) result[std::countr_zero(places)] = first[bit];
      continue;
    }
    const bool mixes = flow == BitFlow::Mask && first[bit] != 0 && second[bit] != 0;
    result[bit] = mixes ? name_from(seeds_, bit) : first[bit] ^ second[bit];
    if (result[bit] == 0) bits &= ~(1U << bit);
  }
  return bits;
}

}  // namespace pqvp::leaks
