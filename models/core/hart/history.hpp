#pragma once

#include <array>
#include <vector>

#include "models/common/types.hpp"

namespace pqvp::core {

struct Exit;

// The instruction history, for reports. The slow path records addresses; the engines record a whole
// superblock as a pointer to the exit that it took.
struct History {
  static constexpr u64 kSingleInstruction = 1;  // Tags an entry whose upper half is an address.

  void note(u32 pc) { entries[next++] = u64{pc} << 32 | kSingleInstruction; }
  void note(const Exit& exit) { entries[next++] = reinterpret_cast<std::uintptr_t>(&exit); }
  // The addresses of up to `count` of the last instructions, oldest first.
  std::vector<u32> last(std::size_t count) const;
  // Turns the exits into addresses. Call it before the superblocks are dropped.
  void detach();

  bool covers_translated_code = false;  // Turning this on slows translated code.
  u8 next = 0;
  std::array<u64, 256> entries{};
};

}  // namespace pqvp::core
