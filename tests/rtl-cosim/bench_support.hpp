#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "models/common/errors.hpp"
#include "models/common/types.hpp"
#include "rtl-cosim/harness/implementation.hpp"
#include "models/verification/dice.hpp"

namespace pqvp::test {

inline std::filesystem::path plugin_path(std::string_view name = "tyrca") {
  return find_plugin(name, PQVP_PLUGIN_DIR);
}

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
