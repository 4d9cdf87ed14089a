#pragma once

#include "models/vector/semantics.hpp"
#include "models/vector/work.hpp"

// The loops that apply a function of semantics.hpp. D, A and B are the widths of vd, vs2 and vs1.
namespace pqvp::vector {

using Compute = i64 (*)(semantics::In);

template <int Width>
i64 signed_value(u32 value) {
  return static_cast<std::make_signed_t<Unsigned<Width>>>(value);
}

template <Compute F, int D, int A, int B>
[[gnu::always_inline]] inline i64 apply(State& state, u32 a, u32 b, u32 d, bool carry = false) {
  return F({signed_value<A>(a), a, signed_value<B>(b), static_cast<Unsigned<B>>(b),
            signed_value<D>(d), carry, 8U << A, 8U << B, state.rounding, state.saturated});
}

template <int B>
u32 second_operand(const Work& work, u32 index) {
  return work.vs1 != nullptr ? element<B>(work.vs1, index) : work.scalar;
}

// Whole groups of this many elements are worked on in local arrays, which the compiler vectorises.
template <Compute F, int D, int A, int B>
u32 in_groups(const Work& work) {
  constexpr u32 kGroup = 16 >> std::max(D, A);
  std::array<Unsigned<D>, kGroup> d;
  std::array<Unsigned<A>, kGroup> a;
  std::array<Unsigned<B>, kGroup> b;
  b.fill(static_cast<Unsigned<B>>(work.scalar));
  const auto [state, vd, vs2, vs1, mask, scalar] = work;
  u32 first = state.vstart;
  for (const u32 end = state.vl; first + kGroup <= end; first += kGroup) {
    std::memcpy(d.data(), vd + (first << D), sizeof d);
    std::memcpy(a.data(), vs2 + (first << A), sizeof a);
    if (vs1 != nullptr) std::memcpy(b.data(), vs1 + (first << B), sizeof b);
    for (u32 i = 0; i < kGroup; ++i) {
      d[i] = static_cast<Unsigned<D>>(apply<F, D, A, B>(work.state, a[i], b[i], d[i]));
    }
    std::memcpy(vd + (first << D), d.data(), sizeof d);
  }
  return first;
}

template <Compute F, int D, int A, int B>
u32 each_element(const Work& work) {
  const u32 first = work.mask == nullptr ? in_groups<F, D, A, B>(work) : work.state.vstart;
  for (u32 i = first; i < work.state.vl; ++i) {
    if (!work.is_active(i)) continue;
    set_element<D>(work.vd, i,
                   apply<F, D, A, B>(work.state, element<A>(work.vs2, i),
                                     second_operand<B>(work, i), element<D>(work.vd, i)));
  }
  return 0;
}

// With `Carries`, v0 is an operand and masks nothing.
template <Compute F, int W, bool ToMask, bool Carries>
u32 each_with_bit(const Work& work) {
  for (u32 i = work.state.vstart; i < work.state.vl; ++i) {
    if (!Carries && !work.is_active(i)) continue;
    const i64 result =
        apply<F, W, W, W>(work.state, element<W>(work.vs2, i), second_operand<W>(work, i), 0,
                          Carries && work.mask != nullptr && mask_bit(work.mask, i));
    if (ToMask) {
      set_mask_bit(work.vd, i, result != 0);
    } else {
      set_element<W>(work.vd, i, result);
    }
  }
  return 0;
}

template <Compute F, int D, int A>
u32 reduce(const Work& work) {
  Unsigned<D> result = element<D>(work.vs1, 0);
  for (u32 i = 0; i < work.state.vl; ++i) {
    if (!work.is_active(i)) continue;
    result =
        static_cast<Unsigned<D>>(apply<F, D, A, D>(work.state, element<A>(work.vs2, i), result, 0));
  }
  if (work.state.vl != 0) set_element<D>(work.vd, 0, result);
  return 0;
}

template <Compute F>
u32 each_mask_bit(const Work& work) {
  for (u32 i = work.state.vstart; i < work.state.vl; ++i) {
    const i64 result =
        apply<F, 0, 0, 0>(work.state, mask_bit(work.vs2, i), mask_bit(work.vs1, i), 0);
    set_mask_bit(work.vd, i, (result & 1) != 0);
  }
  return 0;
}

template <Compute F>
constexpr Kernels kSingle = {each_element<F, 0, 0, 0>, each_element<F, 1, 1, 1>,
                             each_element<F, 2, 2, 2>};
template <Compute F>
constexpr Kernels kWiden = {each_element<F, 1, 0, 0>, each_element<F, 2, 1, 1>};
template <Compute F>
constexpr Kernels kWideFirst = {each_element<F, 1, 1, 0>, each_element<F, 2, 2, 1>};
template <Compute F>
constexpr Kernels kNarrow = {each_element<F, 0, 1, 0>, each_element<F, 1, 2, 1>};
template <Compute F>
constexpr Kernels kExtend2 = {nullptr, each_element<F, 1, 0, 0>, each_element<F, 2, 1, 1>};
template <Compute F>
constexpr Kernels kExtend4 = {nullptr, nullptr, each_element<F, 2, 0, 0>};
template <Compute F, bool ToMask, bool Carries>
constexpr Kernels kWithBit = {each_with_bit<F, 0, ToMask, Carries>,
                              each_with_bit<F, 1, ToMask, Carries>,
                              each_with_bit<F, 2, ToMask, Carries>};
template <Compute F>
constexpr Kernels kCompare = kWithBit<F, true, false>;
template <Compute F>
constexpr Kernels kCarryIn = kWithBit<F, false, true>;
template <Compute F>
constexpr Kernels kCarryOut = kWithBit<F, true, true>;
template <Compute F>
constexpr Kernels kReduce = {reduce<F, 0, 0>, reduce<F, 1, 1>, reduce<F, 2, 2>};
template <Compute F>
constexpr Kernels kWideReduce = {reduce<F, 1, 0>, reduce<F, 2, 1>};
template <Compute F>
constexpr Kernels kMaskLogic = {each_mask_bit<F>, each_mask_bit<F>, each_mask_bit<F>};

}  // namespace pqvp::vector
