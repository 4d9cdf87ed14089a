#pragma once

#include "vp/config/platform_config.hpp"
#include "vp/loader/firmware.hpp"

namespace pqvp {

// Throws InputError unless the platform has memory for each segment, and can run the entry point.
void require_fit(const Firmware& firmware, const PlatformConfig& config);

}  // namespace pqvp
