#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "models/common/types.hpp"

namespace pqvp {

struct Counter {
  std::string_view name;  // Lives as long as the program.
  u64 value = 0;
};
using Counters = std::vector<Counter>;

// Where a block lists its counters. It either keeps them with their names, or only adds their
// values to totals, which costs so little that every begin and end of a region can do it.
class CounterList {
 public:
  enum class Sign : i64 { Minus = -1, Plus = 1 };

  explicit CounterList(Counters& named) : named_(&named) {}
  // It drops the values for which there is no total.
  CounterList(std::span<u64> totals, Sign sign)
      : next_(totals.data()), end_(totals.data() + totals.size()), sign_(sign) {}

  [[gnu::always_inline]] void add(std::string_view name, u64 value) {
    if (next_ != end_) [[likely]] {
      *next_++ += static_cast<u64>(sign_) * value;
    } else if (named_ != nullptr) {
      append(*named_, name, value);
    }
  }
  void add(const Counters& counters) {
    for (const auto& [name, value] : counters) add(name, value);
  }

 private:
  [[gnu::cold, gnu::noinline]] static void append(Counters& to, std::string_view name, u64 value) {
    to.push_back({name, value});
  }

  u64* next_ = nullptr;
  u64* end_ = nullptr;
  Sign sign_ = Sign::Plus;
  Counters* named_ = nullptr;
};

// All that `source.list_counters` lists.
Counters counters_from(const auto& source, const auto&... arguments) {
  Counters counters;
  CounterList list(counters);
  source.list_counters(list, arguments...);
  return counters;
}

}  // namespace pqvp
