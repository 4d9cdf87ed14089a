#include "vp/host/command_line.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>

namespace pqvp {

std::string join_command_line(const std::vector<std::string>& arguments) {
  std::ostringstream line;
  for (const std::string& word : arguments) {
    if (line.tellp() > 0) line << ' ';
    const bool is_plain = !word.empty() && word.find_first_of(" \t\n\"") == std::string::npos;
    is_plain ? line << word : line << std::quoted(word);
  }
  return line.str();
}

// An image does not record picolibc's version, and may be stripped. Every version passes a 1 KiB
// buffer and contains the string kProgramName. Older ones have already stored a pointer to that
// string as argv[0], near the buffer, so we look for one there.
bool expects_program_name(const Firmware& image, GuestMemory& memory, AddressRange buffer) {
  constexpr u32 kBufferBytes = 1024;
  constexpr u32 kReach = 512;
  const auto holds_name = [](const Segment& segment) {
    return segment.bytes.find(std::string(kProgramName) + '\0') != std::string_view::npos;
  };
  if (buffer.size != kBufferBytes || !std::ranges::any_of(image.segments(), holds_name)) {
    return false;
  }
  for (u32 offset = 0; offset < kBufferBytes + 2 * kReach; offset += 4) {
    const std::optional<u32> pointer = memory.load<u32>((buffer.base & ~3U) - kReach + offset);
    if (pointer && memory.read_string(*pointer, kProgramName.size() + 1) == kProgramName) {
      return false;
    }
  }
  return true;
}

}  // namespace pqvp
