#pragma once

#include <algorithm>
#include <bit>

#include "models/common/types.hpp"

// What the instructions compute. isa.hpp says which uses which.
namespace pqvp::core::detail {

constexpr i32 s(u32 value) { return static_cast<i32>(value); }
constexpr u32 high_word(i64 product) { return static_cast<u32>(product >> 32); }

constexpr u32 add(u32 a, u32 b) { return a + b; }
constexpr u32 sub(u32 a, u32 b) { return a - b; }
constexpr u32 bit_and(u32 a, u32 b) { return a & b; }
constexpr u32 bit_clear(u32 a, u32 b) { return a & ~b; }
constexpr u32 bit_or(u32 a, u32 b) { return a | b; }
constexpr u32 bit_xor(u32 a, u32 b) { return a ^ b; }
constexpr u32 sll(u32 a, u32 b) { return a << (b & 31); }
constexpr u32 srl(u32 a, u32 b) { return a >> (b & 31); }
constexpr u32 sra(u32 a, u32 b) { return s(a) >> (b & 31); }
constexpr u32 eq(u32 a, u32 b) { return a == b; }
constexpr u32 ne(u32 a, u32 b) { return a != b; }
constexpr u32 lt(u32 a, u32 b) { return s(a) < s(b); }
constexpr u32 ge(u32 a, u32 b) { return s(a) >= s(b); }
constexpr u32 ltu(u32 a, u32 b) { return a < b; }
constexpr u32 geu(u32 a, u32 b) { return a >= b; }
constexpr u32 min(u32 a, u32 b) { return std::min(s(a), s(b)); }
constexpr u32 max(u32 a, u32 b) { return std::max(s(a), s(b)); }
constexpr u32 minu(u32 a, u32 b) { return std::min(a, b); }
constexpr u32 maxu(u32 a, u32 b) { return std::max(a, b); }
constexpr u32 first(u32 a, u32 /*b*/) { return a; }
constexpr u32 second(u32 /*a*/, u32 b) { return b; }
constexpr u32 extend_byte(u32 a, u32 /*b*/) { return sign_extend(a, 8); }
constexpr u32 extend_half(u32 a, u32 /*b*/) { return sign_extend(a, 16); }
constexpr u32 mul(u32 a, u32 b) { return a * b; }
constexpr u32 mulh(u32 a, u32 b) { return high_word(i64{s(a)} * s(b)); }
constexpr u32 mulhsu(u32 a, u32 b) { return high_word(i64{s(a)} * b); }
constexpr u32 mulhu(u32 a, u32 b) { return static_cast<u32>(u64{a} * b >> 32); }
// In 64 bits, INT_MIN / -1 does not overflow, and truncates to what the ISA asks for.
constexpr u32 div(u32 a, u32 b) { return b == 0 ? ~0U : static_cast<u32>(i64{s(a)} / s(b)); }
constexpr u32 rem(u32 a, u32 b) { return b == 0 ? a : static_cast<u32>(i64{s(a)} % s(b)); }
constexpr u32 divu(u32 a, u32 b) { return b == 0 ? ~0U : a / b; }
constexpr u32 remu(u32 a, u32 b) { return b == 0 ? a : a % b; }

template <unsigned Shift>
constexpr u32 shift_add(u32 a, u32 b) {
  return (a << Shift) + b;
}
constexpr u32 or_not(u32 a, u32 b) { return a | ~b; }
constexpr u32 xnor(u32 a, u32 b) { return ~(a ^ b); }
constexpr u32 clz(u32 a, u32 /*b*/) { return std::countl_zero(a); }
constexpr u32 ctz(u32 a, u32 /*b*/) { return std::countr_zero(a); }
constexpr u32 cpop(u32 a, u32 /*b*/) { return std::popcount(a); }
constexpr u32 rol(u32 a, u32 b) { return std::rotl(a, s(b & 31)); }
constexpr u32 ror(u32 a, u32 b) { return std::rotr(a, s(b & 31)); }
constexpr u32 bclr(u32 a, u32 b) { return a & ~sll(1, b); }
constexpr u32 bext(u32 a, u32 b) { return srl(a, b) & 1; }
constexpr u32 binv(u32 a, u32 b) { return a ^ sll(1, b); }
constexpr u32 bset(u32 a, u32 b) { return a | sll(1, b); }
constexpr u32 pack(u32 a, u32 b) { return (a & 0xffff) | b << 16; }
constexpr u32 packh(u32 a, u32 b) { return (a & 0xff) | (b & 0xff) << 8; }
template <unsigned Shift>
constexpr u32 clmul(u32 a, u32 b) {
  return static_cast<u32>(carryless_product(a, b) >> Shift);
}

constexpr u32 orc_b(u32 a, u32 /*b*/) {
  const u32 nonzero_bytes = (((a & 0x7f7f7f7f) + 0x7f7f7f7f) | a) & 0x80808080;
  return (nonzero_bytes >> 7) * 0xff;
}

// Exchanges the bits under `mask` with those `distance` above them.
constexpr u32 exchange(u32 a, u32 mask, unsigned distance) {
  const u32 difference = (a ^ a >> distance) & mask;
  return a ^ difference ^ difference << distance;
}
constexpr u32 rev8(u32 a, u32 /*b*/) { return exchange(std::rotl(a, 16), 0x00ff00ff, 8); }
constexpr u32 brev8(u32 a, u32 /*b*/) {
  return exchange(exchange(exchange(a, 0x0f0f0f0f, 4), 0x33333333, 2), 0x55555555, 1);
}
constexpr u32 zip(u32 a, u32 /*b*/) {
  return exchange(exchange(exchange(exchange(a, 0xff00, 8), 0xf000f0, 4), 0xc0c0c0c, 2), 0x22222222,
                  1);
}
constexpr u32 unzip(u32 a, u32 /*b*/) {
  return exchange(exchange(exchange(exchange(a, 0x22222222, 1), 0xc0c0c0c, 2), 0xf000f0, 4), 0xff00,
                  8);
}

}  // namespace pqvp::core::detail
