#pragma once

#include <optional>
#include <vector>

#include "models/core/engine/superblock.hpp"

namespace pqvp::core {

// Loads and stores whose addresses are known distances apart, so that one test covers them all.
struct AccessGroup {
  // The bytes that they touch, from the base register of the first.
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

// As few members as prove that all have a permit: between two accesses at most a line apart, every
// other is in the line of one of them.
std::vector<AccessGroup::Member> choose_probes(const AccessGroup& group, i32 line_bytes);

// For each step, the group that it is the first of.
std::vector<std::optional<AccessGroup>> group_accesses(const Superblock& block);

}  // namespace pqvp::core
