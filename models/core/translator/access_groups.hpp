#pragma once

#include <optional>
#include <vector>

#include "models/core/engine/superblock.hpp"

namespace pqvp::core {

// Loads and stores whose addresses are known distances apart, so that one test covers them all.
struct AccessGroup {
  // The bytes that they touch, as offsets from the first one's base register.
  i32 begin = 0;
  i32 end = 0;
  // All are aligned if the one at `anchor` is aligned to `alignment`.
  i32 anchor = 0;
  u32 alignment = 1;
  bool stores = false;

  struct Member {
    i32 offset;
    bool stores;
  };
  std::vector<Member> members;
};

AccessGroup single_access(const Instruction& in);

// The fewest members to test to prove that all have a permission. An access between two that are at
// most a line apart shares a line with one of them, and so needs no test.
std::vector<AccessGroup::Member> choose_probes(const AccessGroup& group, i32 line_bytes);

// For each step, the group that starts there, if any.
std::vector<std::optional<AccessGroup>> group_accesses(const Superblock& block);

}  // namespace pqvp::core
