#include "vp/tools/leaks/scalar_rules.hpp"

namespace pqvp::leaks {
namespace {

namespace is = core::detail;
using Compute = u32 (*)(u32, u32);

// The rule for instructions that only move, copy or OR together the bits of their operands.
template <Compute Move>
u32 moved(Value a, Value b) {
  return Move(a.secret, b.secret);
}

template <unsigned Shift>
u32 of_shifted_sum(Value a, Value b) {
  return of_sum({a.word << Shift, a.secret << Shift}, b);
}

template <unsigned Shift>
u32 of_clmul(Value a, Value b) {
  return static_cast<u32>(of_carryless_product(a, b) >> Shift);
}

template <Rule Combine>
u32 with_one_bit(Value a, Value b) {
  return Combine(a, {is::sll(1, b.word), all_if((b.secret & 31) != 0)});
}

u32 of_high_product(Value a, Value b) { return static_cast<u32>(of_wide_product(a, b) >> 32); }
u32 of_signed_high_product(Value a, Value b) {
  return static_cast<i32>(a.most() | b.most()) < 0 ? of_anything(a, b) : of_high_product(a, b);
}
u32 of_extracted_bit(Value a, Value b) { return of_shift<is::srl>(a, b) & 1; }
u32 of_count(Value a, Value /*b*/) { return a.secret != 0 ? 63 : 0; }

template <Compute Less, Rule OfLess, bool TakesLess>
u32 of_extreme(Value a, Value b) {
  if (OfLess(a, b) != 0) return of_either(a, b);
  return (Less(a.word, b.word) != 0) == TakesLess ? a.secret : b.secret;
}

struct Entry {
  Compute compute;
  ScalarRule rule;
};

// For an instruction not listed here, any secret operand bit makes the whole result secret.
constexpr Entry kEntries[] = {
    {is::add, {of_sum}},
    {is::sub, {of_difference, true}},
    {is::bit_and, {of_and}},
    {is::bit_or, {of_or}},
    {is::bit_xor, {of_xor, true}},
    {is::xnor, {of_xor, true}},
    {is::bit_clear, {of_and_not, true}},
    {is::or_not, {of_or_not, true}},
    {is::sll, {of_shift<is::sll>}},
    {is::srl, {of_shift<is::srl>}},
    {is::sra, {of_shift<is::sra>}},
    {is::rol, {of_shift<is::rol>}},
    {is::ror, {of_shift<is::ror>}},
    {is::eq, {of_equality, true}},
    {is::ne, {of_equality, true}},
    {is::lt, {of_less, true}},
    {is::ge, {of_less, true}},
    {is::ltu, {of_unsigned_less, true}},
    {is::geu, {of_unsigned_less, true}},
    {is::min, {of_extreme<is::lt, of_less, true>}},
    {is::max, {of_extreme<is::lt, of_less, false>}},
    {is::minu, {of_extreme<is::ltu, of_unsigned_less, true>}},
    {is::maxu, {of_extreme<is::ltu, of_unsigned_less, false>}},
    {is::first, {moved<is::first>}},
    {is::second, {moved<is::second>}},
    {is::extend_byte, {moved<is::extend_byte>}},
    {is::extend_half, {moved<is::extend_half>}},
    {is::pack, {moved<is::pack>}},
    {is::packh, {moved<is::packh>}},
    {is::rev8, {moved<is::rev8>}},
    {is::brev8, {moved<is::brev8>}},
    {is::zip, {moved<is::zip>}},
    {is::unzip, {moved<is::unzip>}},
    {is::orc_b, {moved<is::orc_b>}},
    {is::mul, {of_product}},
    {is::mulhu, {of_high_product}},
    {is::mulh, {of_signed_high_product}},
    {is::mulhsu, {of_signed_high_product}},
    {is::shift_add<1>, {of_shifted_sum<1>}},
    {is::shift_add<2>, {of_shifted_sum<2>}},
    {is::shift_add<3>, {of_shifted_sum<3>}},
    {is::clmul<0>, {of_clmul<0>}},
    {is::clmul<31>, {of_clmul<31>}},
    {is::clmul<32>, {of_clmul<32>}},
    {is::clz, {of_count}},
    {is::ctz, {of_count}},
    {is::cpop, {of_count}},
    {is::bclr, {with_one_bit<of_and_not>}},
    {is::bset, {with_one_bit<of_or>}},
    {is::binv, {with_one_bit<of_xor>}},
    {is::bext, {of_extracted_bit}},
};

}  // namespace

const std::array<ScalarRule, core::kRowCount> kScalarRules = [] {
  std::array<ScalarRule, core::kRowCount> rules;
  for (std::size_t row = 0; row < rules.size(); ++row) {
    const Entry* entry = std::ranges::find(kEntries, core::kRows[row].compute, &Entry::compute);
    if (entry != std::end(kEntries)) rules[row] = entry->rule;
  }
  return rules;
}();

}  // namespace pqvp::leaks
