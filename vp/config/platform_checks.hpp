#pragma once

#include "vp/config/platform_config.hpp"

namespace pqvp {

// Throws InputError unless the instances fit together. Call it once all settings are made, and
// before asking for the memory map.
void check_platform(const PlatformConfig& config);

}  // namespace pqvp
