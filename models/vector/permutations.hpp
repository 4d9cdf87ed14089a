#pragma once

#include "models/vector/elementwise.hpp"

// The kernels in which an element's result depends on others, or on its place.
namespace pqvp::vector {

// Sets each active element from `first` on to `value(index)`.
template <int W, class Value>
u32 fill(const Work& work, u32 first, Value value) {
  for (u32 i = std::max(first, work.state.vstart); i < work.state.vl; ++i) {
    if (work.is_active(i)) set_element<W>(work.vd, i, value(i));
  }
  return 0;
}

template <int W>
u32 source_or_zero(const Work& work, u64 index) {
  const u32 length = Type(work.state.vtype).max_length(work.state.register_bytes);
  return index < length ? element<W>(work.vs2, index) : 0;
}

template <int W>
struct SlideUp {
  static u32 run(const Work& work) {
    return fill<W>(work, work.scalar, [&](u32 i) { return element<W>(work.vs2, i - work.scalar); });
  }
};

template <int W>
struct SlideDown {
  static u32 run(const Work& work) {
    return fill<W>(work, 0, [&](u32 i) { return source_or_zero<W>(work, u64{i} + work.scalar); });
  }
};

template <int W>
struct SlideOneUp {
  static u32 run(const Work& work) {
    return fill<W>(work, 0,
                   [&](u32 i) { return i == 0 ? work.scalar : element<W>(work.vs2, i - 1); });
  }
};

template <int W>
struct SlideOneDown {
  static u32 run(const Work& work) {
    return fill<W>(work, 0, [&](u32 i) {
      return i + 1 == work.state.vl ? work.scalar : element<W>(work.vs2, i + 1);
    });
  }
};

template <int W, int IndexWidth>
u32 gather(const Work& work) {
  return fill<W>(
      work, 0, [&](u32 i) { return source_or_zero<W>(work, second_operand<IndexWidth>(work, i)); });
}

template <int W>
struct Compress {
  static u32 run(const Work& work) {
    for (u32 i = 0, kept = 0; i < work.state.vl; ++i) {
      if (mask_bit(work.vs1, i)) set_element<W>(work.vd, kept++, element<W>(work.vs2, i));
    }
    return 0;
  }
};

template <int W>
struct Iota {
  static u32 run(const Work& work) {
    u32 count = 0;
    return fill<W>(work, 0, [&](u32 i) { return mask_bit(work.vs2, i) ? count++ : count; });
  }
};

template <int W>
struct Index {
  static u32 run(const Work& work) {
    return fill<W>(work, 0, [](u32 i) { return i; });
  }
};

template <int W>
struct ToScalar {
  static u32 run(const Work& work) { return sign_extend(element<W>(work.vs2, 0), 8 << W); }
};

template <int W>
struct FromScalar {
  static u32 run(const Work& work) {
    if (work.state.vstart < work.state.vl) set_element<W>(work.vd, 0, work.scalar);
    return 0;
  }
};

// The scalar is the number of registers, less one.
template <int W>
struct MoveRegisters {
  static u32 run(const Work& work) {
    const u32 end = (work.scalar + 1) * work.state.register_bytes;
    const u32 first = std::min(work.state.vstart << W, end);
    std::memmove(work.vd + first, work.vs2 + first, end - first);
    return 0;
  }
};

inline u32 count_bits(const Work& work) {
  u32 count = 0;
  for (u32 i = 0; i < work.state.vl; ++i) count += work.is_active(i) && mask_bit(work.vs2, i);
  return count;
}

inline u32 find_first(const Work& work) {
  for (u32 i = 0; i < work.state.vl; ++i) {
    if (work.is_active(i) && mask_bit(work.vs2, i)) return i;
  }
  return ~0U;
}

template <bool Before, bool At>
u32 mark_first(const Work& work) {
  const u32 first = find_first(work);
  for (u32 i = 0; i < work.state.vl; ++i) {
    if (work.is_active(i)) set_mask_bit(work.vd, i, (Before && i < first) || (At && i == first));
  }
  return 0;
}

template <template <int> class Operation>
constexpr Kernels kByWidth = {Operation<0>::run, Operation<1>::run, Operation<2>::run};
template <Kernel K>
constexpr Kernels kAnyWidth = {K, K, K};
inline constexpr Kernels kGather = {gather<0, 0>, gather<1, 1>, gather<2, 2>};
inline constexpr Kernels kGather16 = {gather<0, 1>, gather<1, 1>, gather<2, 1>};

}  // namespace pqvp::vector
