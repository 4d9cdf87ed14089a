#pragma once

// What a user's model includes; see docs/reference/own-blocks.md.
#include "models/common/leaks/block_rules.hpp"
#include "models/plugin/abi.hpp"
#include "models/plugin/coprocessor.hpp"
#include "models/plugin/peripheral.hpp"
#include "models/verification/coverage.hpp"
#include "models/verification/sequence.hpp"

// The model defines this. The platform file supplies the name, the addresses and the opcodes.
[[gnu::visibility("hidden")]] pqvp::BlockType pqvp_block_type();

extern "C" [[gnu::used, gnu::visibility("default")]] inline const pqvp::ModelPlugin*
pqvp_model_plugin() {
  static const pqvp::ModelPlugin kPlugin{pqvp::kModelAbi, pqvp_block_type};
  return &kPlugin;
}

namespace pqvp {

// For BlockType::make_model.
template <class Model>
std::unique_ptr<Block> make(const Settings& settings) {
  return std::make_unique<Model>(settings);
}

}  // namespace pqvp
