#pragma once

#include <optional>
#include <vector>

#include "models/core/engine/superblock.hpp"

namespace pqvp::core {

// Loads and stores whose addresses are known distances apart, so that one test covers them all.
struct AccessGroup {
  struct Member {
    i32 offset;
    bool stores;
  };
  // In a loop, the first one's base register is `root` at the start of the round plus `offset`, and
  // each round adds `stride`. Such a group is tested in full once, before the loop.
  struct Walk {
    u8 root;
    i32 offset;
    i32 stride;
  };

  bool saves_tests() const { return members.size() > 1 || (is_aligned && alignment > 1) || walk; }
  // The group of the first round, with the walk's root as its base register.
  AccessGroup from_root() const;

  // The bytes that they touch, as offsets from the first one's base register.
  i32 begin = 0;
  i32 end = 0;
  // All are aligned if the one at `anchor` is aligned to `alignment`.
  i32 anchor = 0;
  u32 alignment = 1;
  bool stores = false;
  std::vector<Member> members;
  bool is_aligned = false;  // Whether that is known without a test.
  std::optional<Walk> walk;
};

AccessGroup single_access(const Instruction& in);
// The same with any alignment.
AccessGroup misaligned_access(const Instruction& in);

// The fewest members to test to prove that all have a permission. An access between two that are at
// most a line apart shares a line with one of them, and so needs no test.
std::vector<AccessGroup::Member> choose_probes(const AccessGroup& group, i32 line_bytes);

// For each step, the group that starts there, if any. A step with a habit is in none.
std::vector<std::optional<AccessGroup>> group_accesses(const Superblock& block);

}  // namespace pqvp::core
