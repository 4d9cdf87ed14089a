#pragma once

#include <string>

#include "vp/config/platform_config.hpp"

namespace pqvp {

// Says why firmware may have expected something at an address where the platform has nothing.
std::string explain_vacancy(const PlatformConfig& config, u32 address);

}  // namespace pqvp
