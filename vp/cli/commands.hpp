#pragma once

#include "vp/cli/options.hpp"
#include "vp/config/platform_config.hpp"
#include "vp/host/console.hpp"

// Each command throws InputError for a bad option, file or setting.
namespace pqvp {

// Returns the exit status.
int run_firmware(const Options& options, const PlatformConfig& config, Console& console);
void list_bundled(Console& console);
void describe_platform(const PlatformConfig& config, Console& console);
// Writes link.ld, board.h and pqvp.mk.
void write_sdk(const PlatformConfig& config, const std::filesystem::path& folder);

}  // namespace pqvp
