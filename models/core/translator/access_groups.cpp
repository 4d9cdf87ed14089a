#include "models/core/translator/access_groups.hpp"

namespace pqvp::core {
namespace {

constexpr i32 kMaxSpan = 2048;

// A register's content: some unknown value, named by a number, plus a constant.
struct Symbolic {
  std::size_t unknown = 0;
  i32 offset = 0;
};

// Adds `access` to `group`, unless that would stretch it too far or break its alignment rule.
bool join(AccessGroup& group, const AccessGroup& access) {
  AccessGroup joined = group;
  joined.begin = std::min(group.begin, access.begin);
  joined.end = std::max(group.end, access.end);
  const auto common_alignment = static_cast<i32>(std::min(group.alignment, access.alignment));
  if (joined.end - joined.begin > kMaxSpan) return false;
  if ((access.anchor - group.anchor) % common_alignment != 0) return false;
  if (access.alignment > group.alignment) {
    joined.alignment = access.alignment;
    joined.anchor = access.anchor;
  }
  joined.stores |= access.stores;
  ++joined.members;
  group = joined;
  return true;
}

}  // namespace

AccessGroup single_access(const Instruction& in) {
  const auto offset = static_cast<i32>(in.imm);
  const u32 size = access_size(in.row());
  return {offset, offset + static_cast<i32>(size), offset, size, in.kind() == Kind::Store};
}

std::vector<std::optional<AccessGroup>> group_accesses(const Superblock& block) {
  struct Leader {
    Symbolic base;
    AccessGroup* group;
  };
  std::vector<std::optional<AccessGroup>> groups(block.steps.size());
  std::vector<Leader> leaders;
  std::array<Symbolic, 32> values;
  std::size_t unknowns = 0;
  for (Symbolic& value : values) value.unknown = unknowns++;

  for (std::size_t position = 0; position < block.steps.size(); ++position) {
    const Instruction& in = block.steps[position].in;
    const Symbolic base = values[in.rs1];
    if (in.kind() == Kind::Load || in.kind() == Kind::Store) {
      const bool joined = std::ranges::any_of(leaders, [&](const Leader& leader) {
        if (leader.base.unknown != base.unknown) return false;
        Instruction rebased = in;
        rebased.imm += base.offset - leader.base.offset;
        return join(*leader.group, single_access(rebased));
      });
      if (!joined) leaders.push_back({base, &groups[position].emplace(single_access(in))});
    }
    if (in.rd == 0) continue;
    values[in.rd] = in.index == row_of("addi")
                        ? Symbolic{base.unknown, base.offset + static_cast<i32>(in.imm)}
                        : Symbolic{unknowns++, 0};
  }
  return groups;
}

}  // namespace pqvp::core
