#pragma once

#include <filesystem>
#include <random>
#include <string>
#include <string_view>

#include "models/common/errors.hpp"
#include "models/common/types.hpp"
#include "rtl-cosim/slot.hpp"

namespace pqvp::test {

inline std::filesystem::path plugin_path(std::string_view name = "tyrca") {
  return find_plugin(name, PQVP_PLUGIN_DIR);
}

// Repeats for a seed with every standard library, which the distributions of <random> do not.
class Random {
 public:
  explicit Random(u32 seed) : engine_(seed) {}
  u32 word() { return static_cast<u32>(engine_()); }
  u32 below(u32 limit) { return word() % limit; }
  bool chance(u32 percent) { return below(100) < percent; }

 private:
  std::mt19937 engine_;
};

template <typename Action>
std::string mismatch_from(Action action) {
  try {
    action();
  } catch (const Mismatch& mismatch) {
    return mismatch.what();
  }
  return "no mismatch";
}

template <typename Action>
std::string refusal_from(Action action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no refusal";
}

}  // namespace pqvp::test
