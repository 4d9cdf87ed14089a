#include "vp/tools/control/debug_memory.hpp"

namespace pqvp::control {

std::optional<std::string> read_memory(Platform& platform, u32 address, u32 size) {
  return platform.memory().read(address, size);
}

bool write_memory(Platform& platform, u32 address, std::string_view bytes) {
  platform.core().forget_code();
  return read_memory(platform, address, static_cast<u32>(bytes.size())) &&
         platform.memory().write(address, bytes);
}

}  // namespace pqvp::control
