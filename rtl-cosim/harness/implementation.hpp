#pragma once

#include <filesystem>
#include <memory>

#include "models/common/block.hpp"
#include "rtl-cosim/harness/options.hpp"

namespace pqvp {

enum class Implementation { Model, Rtl, Lockstep };

// NAME.so from the folder in the environment variable PQVP_PLUGIN_PATH if it is there, or else from
// `bundled_folder`.
std::filesystem::path find_plugin(std::string_view name,
                                  const std::filesystem::path& bundled_folder);

// Builds one of a block's three implementations. `plugin` is the Verilated block, which Model
// ignores. Throws InputError if the plug-in is missing or does not fit, or the RTL lacks a setting.
// A mapped block answers at the setting `address`, if that is given.
std::unique_ptr<Block> make_block(const BlockType& type, const Settings& settings,
                                  Implementation implementation,
                                  const std::filesystem::path& plugin,
                                  const CosimOptions& options = {});

}  // namespace pqvp
