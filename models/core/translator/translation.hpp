#pragma once

#include <vector>

#include "models/core/translator/register_map.hpp"

namespace pqvp::core {

// A superblock's translated code, and how it is linked to others.
struct Translation {
  // A jump with a 32-bit distance by which the code takes an exit.
  struct Jump {
    const Exit* exit = nullptr;
    u8* end = nullptr;
    const u8* unlinked = nullptr;  // It leads here, out of translated code, until it is linked.
    bool is_linked = false;
  };

  Assignment guests{};
  const u8* entry = nullptr;  // It takes the registers as kPinnedGuests has them.
  const u8* head = nullptr;   // It takes them as `guests` has them.
  u64 key = 0;                // In the jump cache.
  std::vector<Jump> jumps;
  std::vector<Jump*> incoming;
};

}  // namespace pqvp::core
