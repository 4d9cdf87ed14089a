#pragma once

#include <string>
#include <vector>

#include "vp/host/guest_memory.hpp"
#include "vp/loader/firmware.hpp"

namespace pqvp {

// argv[0] for firmware that wants one. It is fixed, so that cycles do not depend on the file name.
inline constexpr std::string_view kProgramName = "program-name";

// The arguments joined by spaces. One that is empty or holds a space or a quote is put in double
// quotes, with a backslash before each quote and backslash.
std::string join_command_line(const std::vector<std::string>& arguments);

// Whether the firmware that now asks for its command line in `buffer` takes the first word for its
// own name, as the start-up code of picolibc 1.8.3 and later does.
bool expects_program_name(const Firmware& image, GuestMemory& memory, AddressRange buffer);

}  // namespace pqvp
