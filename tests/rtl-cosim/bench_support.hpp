#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "models/common/errors.hpp"
#include "models/common/types.hpp"
#include "models/verification/sequence.hpp"
#include "rtl-cosim/harness/implementation.hpp"

namespace pqvp::test {

inline std::filesystem::path plugin_path(std::string_view name = "tyrca") {
  return find_plugin(name, PQVP_PLUGIN_DIR);
}

// An episode of a block's stimulus, with just these settings.
inline Sequence episode_of(std::string_view block, const Settings& settings, u32 seed) {
  Sequence sequence{.dice = Dice(seed), .settings = settings, .rtl_has_port = [](std::string_view) {
                      return false;
                    }};
  block_type_named(block).stimulus(sequence);
  return sequence;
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
