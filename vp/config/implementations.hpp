#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "rtl-cosim/harness/implementation.hpp"
#include "vp/cli/options.hpp"
#include "vp/config/platform_config.hpp"

namespace pqvp {

struct Choice {
  Implementation implementation = Implementation::Model;
  std::filesystem::path plugin;
};
using Choices = std::map<std::string, Choice>;

std::string_view name_of(Implementation implementation);

// What --rtl and --lockstep ask for each of the platform's blocks, the core included. Throws
// InputError.
Choices choose_implementations(const PlatformConfig& config, const Options& options);

}  // namespace pqvp
