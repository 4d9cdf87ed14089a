#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "rtl-cosim/harness/slot.hpp"
#include "vp/cli/options.hpp"
#include "vp/config/platform_config.hpp"

namespace pqvp {

struct Filling {
  Implementation implementation = Implementation::Model;
  std::filesystem::path plugin;
};
using Fillings = std::map<std::string, Filling>;

std::string_view name_of(Implementation implementation);

// What --rtl and --lockstep ask for each of the platform's blocks, the core included. Throws
// InputError.
Fillings choose_fillings(const PlatformConfig& config, const Options& options);

}  // namespace pqvp
