#pragma once

#include <filesystem>
#include <string>

#include "vp/config/platform_config.hpp"

namespace pqvp {

// The file that `pqvp run NAME` runs on a platform. For a bundled image, that is its build for the
// nearest bundled base that has one, if any of them has builds of its own. Throws InputError.
std::filesystem::path resolve_image(const std::string& name, const PlatformConfig& config);

}  // namespace pqvp
