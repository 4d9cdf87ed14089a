#pragma once

#include <cstdint>
#include <string>

namespace pqvp::test {

inline const std::string kRandomProgramExtensions = "_zba_zbb_zbc_zbs_zbkb";

// Assembly for GuestProgram that computes, traps, takes interrupts, talks to the devices and
// rewrites its own code, then prints its registers and memory. With `timed`, the output also
// depends on every cycle count, so only pqvp can be compared with itself.
std::string random_program(std::uint32_t seed, bool timed);

}  // namespace pqvp::test
