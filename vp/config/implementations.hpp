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
  std::vector<std::string> rtl;  // The user's files. Without any, it is our RTL.
};
using Choices = std::map<std::string, Choice>;

std::string_view name_of(Implementation implementation);

// What --rtl and --lockstep ask for each of the platform's blocks, the core included. Throws
// InputError.
Choices choose_implementations(const PlatformConfig& config, const Options& options);

// The block and the RTL that `pqvp verify` names, as BLOCK or BLOCK=RTL. Throws InputError.
std::pair<std::string, Choice> choose_for_verification(const PlatformConfig& config,
                                                       const std::string& request);

// The plug-in for a choice other than the model, built if need be. Throws InputError.
std::filesystem::path plugin_for(const Section& section, const Choice& choice, bool is_quiet);
// How to run that plug-in. Throws InputError.
CosimOptions rtl_options_for(const Section& section, const Choice& choice);

}  // namespace pqvp
