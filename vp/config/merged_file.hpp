#pragma once

#include <string>

#include "vp/config/platform_config.hpp"

namespace pqvp {

// A platform file that gives `config`, and has at most a bundled platform as its base. It starts
// with a comment "# From PATH" for each of the user's files that went into it.
std::string merged_platform_file(const PlatformConfig& config);

// The value of a TextSpec, as TOML.
std::string format_words(std::vector<std::string> words);

}  // namespace pqvp
