#pragma once

#include <filesystem>
#include <string>

#include "vp/config/platform_config.hpp"

namespace pqvp {

// Reads a bundled platform or a TOML file. Throws InputError, which names the file and the line.
PlatformConfig load_platform(const std::string& name);

// Applies the contents of a platform file to `config`; `path` is for messages and bases.
void apply_platform_text(std::string bytes, const std::filesystem::path& path,
                         PlatformConfig& config);

}  // namespace pqvp
