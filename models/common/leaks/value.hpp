#pragma once

#include <algorithm>
#include <bit>

#include "models/common/types.hpp"

// How secrecy passes through arithmetic. Each rule returns the bits of the result that some choice
// of the secret bits may change, and looks at public bits only, so it is the same for any secret.
namespace pqvp::leaks {

inline constexpr u32 kAllSecret = ~0U;

// A word, and which of its bits depend on a secret.
struct Value {
  u32 least() const { return word & ~secret; }
  u32 most() const { return word | secret; }
  Value operator~() const { return {~word, secret}; }
  // Compared without sign, these order as the originals do with it.
  Value biased() const { return {word ^ 0x80000000, secret}; }

  u32 word = 0;
  u32 secret = 0;
};

using Rule = u32 (*)(Value a, Value b);

constexpr u32 all_if(bool is_secret) { return is_secret ? kAllSecret : 0; }
constexpr u32 and_above(u32 secret) { return secret | -secret; }
constexpr u64 and_below(u64 secret) {
  return secret == 0 ? 0 : ~u64{0} >> std::countl_zero(secret);
}

inline u32 of_anything(Value a, Value b) { return all_if((a.secret | b.secret) != 0); }
inline u32 of_xor(Value a, Value b) { return a.secret | b.secret; }
inline u32 of_and(Value a, Value b) { return of_xor(a, b) & a.most() & b.most(); }
inline u32 of_or(Value a, Value b) { return of_and(~a, ~b); }
inline u32 of_and_not(Value a, Value b) { return of_and(a, ~b); }
inline u32 of_or_not(Value a, Value b) { return of_or(a, ~b); }

// A carry is public if it is the same for the least and the greatest operands.
inline u32 of_sum(Value a, Value b) {
  return of_xor(a, b) | ((a.least() + b.least()) ^ (a.most() + b.most()));
}
inline u32 of_difference(Value a, Value b) { return of_sum(~a, b); }

// Of the unsigned product: nothing below the lowest secret term, or above where its bounds part.
inline u64 of_wide_product(Value a, Value b) {
  const u64 terms = u64{a.secret} * b.most();
  const u64 others = u64{b.secret} * a.most();
  return (terms | -terms | others | -others) &
         and_below(u64{a.least()} * b.least() ^ u64{a.most()} * b.most());
}
inline u32 of_product(Value a, Value b) { return static_cast<u32>(of_wide_product(a, b)); }

inline u64 of_carryless_product(Value a, Value b) {
  const auto spread = [](u32 secret, u32 other) -> u64 {
    if (secret == 0 || other == 0) return 0;
    const u64 lowest = u64{1} << (std::countr_zero(secret) + std::countr_zero(other));
    return -lowest & and_below(u64{std::bit_floor(secret)} * std::bit_floor(other));
  };
  return spread(a.secret, b.most()) | spread(b.secret, a.most());
}

inline u32 of_equality(Value a, Value b) {
  const u32 secret = of_xor(a, b);
  return secret != 0 && ((a.word ^ b.word) & ~secret) == 0 ? 1 : 0;
}
inline u32 of_unsigned_less(Value a, Value b) {
  return a.least() < b.most() && a.most() >= b.least() ? 1 : 0;
}
inline u32 of_less(Value a, Value b) { return of_unsigned_less(a.biased(), b.biased()); }

// Of a secret choice between the two.
inline u32 of_either(Value a, Value b) { return of_xor(a, b) | (a.word ^ b.word); }

// `Move` takes each bit of a to places that the low five bits of b choose.
template <u32 (*Move)(u32, u32)>
u32 of_shift(Value a, Value b) {
  return (b.secret & 31) != 0 ? kAllSecret : Move(a.secret, b.word);
}

}  // namespace pqvp::leaks
