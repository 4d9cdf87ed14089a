#pragma once

#include <algorithm>

#include "models/common/types.hpp"

// What each instruction computes for one element. isa.cpp maps instructions to these.
namespace pqvp::vector::semantics {

// `a` is from vs2, `b` from vs1 or the scalar, and `d` from vd. `ua` and `ub` are unsigned.
struct Operands {
  i64 a;
  i64 ua;
  i64 b;
  i64 ub;
  i64 d;
  bool carry;       // The bit of v0, where that is an operand.
  unsigned a_bits;  // The width of a.
  unsigned bits;    // SEW
  u32 rounding;
  bool& saturated;
};
using In = const Operands&;

constexpr i64 wrapping_product(i64 a, i64 b) { return static_cast<i64>(u64(a) * u64(b)); }
constexpr unsigned distance(In o) { return static_cast<unsigned>(o.ub) % o.a_bits; }

constexpr i64 round_off(In o, i64 value, unsigned shift) {
  const i64 kept = value >> shift;
  const i64 twice_lost = 2 * (value - (kept << shift));
  const i64 one = i64{1} << shift;
  switch (o.rounding) {
    case 0: return kept + (twice_lost >= one ? 1 : 0);              // To nearest, up.
    case 1: return kept + (twice_lost + (kept & 1) > one ? 1 : 0);  // To nearest, even.
    case 2: return kept;                                            // Down.
    default: return kept | (twice_lost != 0 ? 1 : 0);               // To odd.
  }
}

constexpr i64 clip(In o, i64 value, i64 low, i64 high) {
  o.saturated |= value < low || value > high;
  return std::clamp(value, low, high);
}
constexpr i64 clip_unsigned(In o, i64 value) { return clip(o, value, 0, (i64{1} << o.bits) - 1); }
constexpr i64 clip_signed(In o, i64 value) {
  const i64 half = i64{1} << (o.bits - 1);
  return clip(o, value, -half, half - 1);
}

constexpr i64 first(In o) { return o.a; }
constexpr i64 first_unsigned(In o) { return o.ua; }
constexpr i64 second(In o) { return o.b; }
constexpr i64 merge(In o) { return o.carry ? o.b : o.a; }

constexpr i64 add(In o) { return o.a + o.b; }
constexpr i64 sub(In o) { return o.a - o.b; }
constexpr i64 rsub(In o) { return o.b - o.a; }
constexpr i64 addu(In o) { return o.ua + o.ub + (o.carry ? 1 : 0); }
constexpr i64 subu(In o) { return o.ua - o.ub - (o.carry ? 1 : 0); }
constexpr i64 carry_out(In o) { return addu(o) >> o.bits; }
constexpr i64 borrow_out(In o) { return subu(o) < 0; }
constexpr i64 min(In o) { return std::min(o.a, o.b); }
constexpr i64 max(In o) { return std::max(o.a, o.b); }
constexpr i64 minu(In o) { return std::min(o.ua, o.ub); }
constexpr i64 maxu(In o) { return std::max(o.ua, o.ub); }

constexpr i64 bit_and(In o) { return o.ua & o.ub; }
constexpr i64 bit_or(In o) { return o.ua | o.ub; }
constexpr i64 bit_xor(In o) { return o.ua ^ o.ub; }
constexpr i64 and_not(In o) { return o.ua & ~o.ub; }
constexpr i64 or_not(In o) { return o.ua | ~o.ub; }
constexpr i64 nand(In o) { return ~bit_and(o); }
constexpr i64 nor(In o) { return ~bit_or(o); }
constexpr i64 xnor(In o) { return ~bit_xor(o); }
constexpr i64 sll(In o) { return o.ua << distance(o); }
constexpr i64 srl(In o) { return o.ua >> distance(o); }
constexpr i64 sra(In o) { return o.a >> distance(o); }

constexpr i64 eq(In o) { return o.a == o.b; }
constexpr i64 ne(In o) { return o.a != o.b; }
constexpr i64 lt(In o) { return o.a < o.b; }
constexpr i64 le(In o) { return o.a <= o.b; }
constexpr i64 gt(In o) { return o.a > o.b; }
constexpr i64 ltu(In o) { return o.ua < o.ub; }
constexpr i64 leu(In o) { return o.ua <= o.ub; }
constexpr i64 gtu(In o) { return o.ua > o.ub; }

constexpr i64 mul(In o) { return o.a * o.b; }
constexpr i64 mulu(In o) { return wrapping_product(o.ua, o.ub); }
constexpr i64 mulsu(In o) { return o.a * o.ub; }
// The signed forms are derived from the unsigned one to avoid a GCC 12 bug: it vectorises the high
// half of a signed 16-bit product as if it were unsigned.
constexpr i64 mulhu(In o) { return mulu(o) >> o.bits; }
constexpr i64 mulhsu(In o) { return mulhu(o) - (o.a < 0 ? o.ub : 0); }
constexpr i64 mulh(In o) { return mulhsu(o) - (o.b < 0 ? o.ua : 0); }
constexpr i64 macc(In o) { return o.d + o.a * o.b; }
constexpr i64 nmsac(In o) { return o.d - o.a * o.b; }
constexpr i64 madd(In o) { return o.a + o.d * o.b; }
constexpr i64 nmsub(In o) { return o.a - o.d * o.b; }
constexpr i64 maccu(In o) { return o.d + o.ua * o.ub; }
constexpr i64 maccsu(In o) { return o.d + o.ua * o.b; }
constexpr i64 maccus(In o) { return o.d + o.a * o.ub; }
constexpr i64 div(In o) { return o.b == 0 ? -1 : o.a / o.b; }
constexpr i64 rem(In o) { return o.b == 0 ? o.a : o.a % o.b; }
constexpr i64 divu(In o) { return o.b == 0 ? -1 : o.ua / o.ub; }
constexpr i64 remu(In o) { return o.b == 0 ? o.a : o.ua % o.ub; }

constexpr i64 sadd(In o) { return clip_signed(o, add(o)); }
constexpr i64 ssub(In o) { return clip_signed(o, sub(o)); }
constexpr i64 saddu(In o) { return clip_unsigned(o, addu(o)); }
constexpr i64 ssubu(In o) { return clip_unsigned(o, subu(o)); }
constexpr i64 aadd(In o) { return round_off(o, add(o), 1); }
constexpr i64 asub(In o) { return round_off(o, sub(o), 1); }
constexpr i64 aaddu(In o) { return round_off(o, addu(o), 1); }
constexpr i64 asubu(In o) { return round_off(o, subu(o), 1); }
constexpr i64 smul(In o) { return clip_signed(o, round_off(o, mul(o), o.bits - 1)); }
constexpr i64 ssrl(In o) { return round_off(o, o.ua, distance(o)); }
constexpr i64 ssra(In o) { return round_off(o, o.a, distance(o)); }
constexpr i64 nclipu(In o) { return clip_unsigned(o, ssrl(o)); }
constexpr i64 nclip(In o) { return clip_signed(o, ssra(o)); }

}  // namespace pqvp::vector::semantics
