#pragma once

#include "vp/platform/platform.hpp"

// Memory and device registers, as gdb and scripts reach them.
namespace pqvp::control {

// These fail unless all the bytes are there.
std::optional<std::string> read_memory(Platform& platform, u32 address, u32 size);
bool write_memory(Platform& platform, u32 address, std::string_view bytes);

}  // namespace pqvp::control
