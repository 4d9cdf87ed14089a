#pragma once

#include "vp/config/platform_config.hpp"

// The blocks that a platform file declares, with the types `coprocessor` and `peripheral`.
// Everything here throws InputError.
namespace pqvp {

// Those of any block, bundled or not.
std::vector<Opcode> opcodes_of(const Section& section);

// Gives each its BlockType and the settings of its model, which it builds if need be and loads.
// Returns the plug-in of each model, by the block's name.
std::map<std::string, std::filesystem::path> load_users_blocks(PlatformConfig& config,
                                                               bool is_quiet);

}  // namespace pqvp
