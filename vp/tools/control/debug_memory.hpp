#pragma once

#include "vp/platform/platform.hpp"

// Memory and device registers, as gdb and scripts reach them. Call these on the core's thread,
// between two instructions.
namespace pqvp::control {

// It has no side effect, and fails unless all the bytes are there.
std::optional<std::string> read_memory(Platform& platform, u32 address, u32 size);
// The same, but it does not let the kernel catch up, so a timer may read as it was a while ago.
std::optional<std::string> peek_memory(Platform& platform, u32 address, u32 size);

// A memory, even a read-only one, takes all the bytes or none. Anything else gets a store for each
// word, with all the effects of the core's but in no time, up to the first that it refuses.
// Returns the reason for a refusal, or nothing.
std::string write_memory(Platform& platform, u32 address, std::string_view bytes);

// Brings the kernel and the block up to the core's cycle, and the core up to date with both.
void catch_up(Platform& platform, BlockModule* module = nullptr);

}  // namespace pqvp::control
