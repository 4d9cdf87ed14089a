#pragma once

#include <string>

#include "vp/config/platform_config.hpp"

// The text of the files that adapt the SDK to a platform.
namespace pqvp {

std::string format_linker_script(const PlatformConfig& config);
std::string format_board_header(const PlatformConfig& config);
// Throws InputError for a path that make cannot take.
std::string format_makefile(const PlatformConfig& config);
// The macro of board.h for an instance's source at the PLIC.
std::string interrupt_macro(const std::string& instance);
// A path, for a command in a makefile.
std::string as_shell_word(const std::filesystem::path& path);

}  // namespace pqvp
