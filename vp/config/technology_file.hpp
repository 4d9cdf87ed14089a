#pragma once

#include "vp/config/platform_config.hpp"
#include "vp/cost/technology.hpp"

namespace pqvp {

// Reads the file that technology.file names, with its bases. Throws InputError.
cost::Technology load_technology(const PlatformConfig& config);

}  // namespace pqvp
