#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <vector>

#include "models/common/types.hpp"

namespace pqvp::leaks {

// Numbers a set of sources: the places that a value's secret bits have come from.
using Origin = u16;

inline constexpr Origin kNoOrigin = 0;
// These two are sources themselves. The first is that of secret bits that were given no other.
inline constexpr Origin kUnlabelled = 1;
inline constexpr Origin kTooMany = 2;  // It stands for the sources that a limit has left out.

// Numbers the sources and their sets. A source has the number of the set that holds only it.
class Origins {
 public:
  static constexpr std::size_t kMaxMembers = 8;

  // Returns kTooMany once the numbers have run out.
  Origin add_source();
  // In the order in which they were added.
  const std::vector<Origin>& sources_of(Origin origin) const { return sets_[origin]; }

  Origin join(Origin a, Origin b) {
    if (a == b || std::min(a, b) == kNoOrigin) return a | b;
    const Union& known = recent_[slot_of(a, b)];
    return known.a == a && known.b == b ? known.both : unite(a, b);
  }
  // Of the secret ones among some bytes, given their shadow and the origin of each.
  Origin of_bytes(std::span<const u8> shadow, const Origin* origins);

 private:
  struct Union {
    Origin a = kNoOrigin;
    Origin b = kNoOrigin;
    Origin both = kNoOrigin;
  };
  static constexpr u32 kSlots = 4096;

  static u32 slot_of(u32 a, u32 b) { return (a * 65 + b) % kSlots; }
  Origin unite(Origin a, Origin b);

  std::vector<std::vector<Origin>> sets_ = {{}, {kUnlabelled}, {kTooMany}};
  std::map<std::vector<Origin>, Origin> unions_;
  std::array<Union, kSlots> recent_{};
};

// Like std::fill, which the compiler leaves at one element a step.
void fill_origins(std::span<Origin> origins, Origin origin);

}  // namespace pqvp::leaks
