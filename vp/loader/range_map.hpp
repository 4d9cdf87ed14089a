#pragma once

#include <map>
#include <optional>

#include "models/common/types.hpp"

namespace pqvp {

// Finds the value that belongs to an address. Where ranges overlap, the one assigned last wins.
template <class Value>
class RangeMap {
 public:
  void assign(u64 begin, u64 end, const Value& value) {
    if (begin >= end) return;
    const auto after = from_.try_emplace(end, at(end)).first;
    from_.erase(from_.lower_bound(begin), after);
    from_.emplace_hint(after, begin, value);
  }

  std::optional<Value> at(u64 address) const {
    const auto after = from_.upper_bound(address);
    return after == from_.begin() ? std::nullopt : std::prev(after)->second;
  }

 private:
  std::map<u64, std::optional<Value>> from_;  // Each holds up to the next.
};

}  // namespace pqvp
