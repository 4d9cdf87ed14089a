#pragma once

#include <filesystem>
#include <memory>

#include "models/common/block.hpp"

namespace pqvp {

enum class Implementation { Model, Rtl, Lockstep };

// Builds one of a slot's three fillings. `plugin` is the Verilated block, which Model ignores.
// Throws InputError if the plug-in is missing or does not fit, or the RTL lacks a setting.
std::unique_ptr<Block> fill_slot(const BlockType& type, const Settings& settings,
                                 Implementation implementation,
                                 const std::filesystem::path& plugin);

}  // namespace pqvp
