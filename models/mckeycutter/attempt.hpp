#pragma once

#include <vector>

#include "models/mckeycutter/parameters.hpp"

namespace pqvp::mckeycutter {

using Seed = std::array<u8, 32>;

// Part A's result for one seed.
struct Attempt {
  Attempt(const Parameters& set, const Seed& from);

  bool is_good() const { return !polynomial.empty() && !permutation.empty(); }

  Seed seed;
  Seed next_seed{};
  std::vector<u16> polynomial;   // Without its leading 1. Empty if there is none of full degree.
  std::vector<u16> permutation;  // Empty if two sort keys are equal.
};

// A quick way to tell whether an attempt would fail for that reason.
bool has_equal_sort_keys(const Parameters& set, const Seed& seed);

}  // namespace pqvp::mckeycutter
