#pragma once

#include "vp/cli/options.hpp"
#include "vp/config/platform_config.hpp"
#include "vp/files/output_file.hpp"
#include "vp/host/console.hpp"

// Each command throws InputError for a bad option, file or setting.
namespace pqvp {

// These two return the exit status.
int run_firmware(const Options& options, const PlatformConfig& config, Console& console);
int verify_block(const Options& options, const PlatformConfig& config, Console& console);
void list_bundled(Console& console);
void describe_platform(const PlatformConfig& config, Console& console);
// Writes link.ld, board.h and pqvp.mk.
void write_sdk(const PlatformConfig& config, const std::filesystem::path& folder);
// Builds the plug-ins that a run would need, and prints the setting that names each.
void build_plugins(const Options& options, const PlatformConfig& config,
                   const std::map<std::string, std::filesystem::path>& models, Console& console);
// Writes the folder `name`. `kind` is "coprocessor" or a bus.
void write_new_block(const std::string& name, const std::string& kind, Console& console);

// Gives the file its name, or reports why it cannot. Returns whether it worked.
bool publish(OutputFile& file, Console& console);

}  // namespace pqvp
