#pragma once

#include "rtl-cosim/harness/core_rtl.hpp"
#include "rtl-cosim/harness/implementation.hpp"

// What someone else's platform includes for RTL and lockstep. The CMake target pqvp::rtl defines
// PQVP_PLUGIN_DIR.
namespace pqvp {

// The Verilated RTL that comes with pqvp, of a block or of "core".
inline std::filesystem::path bundled_plugin(std::string_view name) {
  return find_plugin(name, PQVP_PLUGIN_DIR);
}

// A bundled block with its bundled RTL, and these changes to its settings. Throws InputError.
inline std::unique_ptr<Block> make_block(std::string_view name, Implementation implementation,
                                         const Settings& changes = {}) {
  const BlockType& type = block_type_named(name);
  return make_block(type, type.settings_with(changes), implementation, bundled_plugin(name));
}

}  // namespace pqvp
