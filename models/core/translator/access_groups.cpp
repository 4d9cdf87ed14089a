#include "models/core/translator/access_groups.hpp"

#include <set>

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
  const i32 begin = std::min(group.begin, access.begin);
  const i32 end = std::max(group.end, access.end);
  const auto common_alignment = static_cast<i32>(std::min(group.alignment, access.alignment));
  if (end - begin > kMaxSpan || (access.anchor - group.anchor) % common_alignment != 0)
    return false;
  group.begin = begin;
  group.end = end;
  if (access.alignment > group.alignment) {
    group.alignment = access.alignment;
    group.anchor = access.anchor;
  }
  group.stores |= access.stores;
  group.members.push_back(access.members.front());
  return true;
}

// `probes` are in ascending order.
bool is_covered(i32 offset, const std::vector<AccessGroup::Member>& probes, i32 line_bytes) {
  const auto above = std::ranges::lower_bound(probes, offset, {}, &AccessGroup::Member::offset);
  if (above == probes.end()) return false;
  return above->offset == offset ||
         (above != probes.begin() && above->offset - std::prev(above)->offset <= line_bytes);
}

}  // namespace

AccessGroup single_access(const Instruction& in) {
  const auto offset = static_cast<i32>(in.imm);
  const u32 size = access_size(in.row());
  const bool stores = in.kind() == Kind::Store;
  return {offset, offset + static_cast<i32>(size), offset, size, stores, {{offset, stores}}};
}

std::vector<AccessGroup::Member> choose_probes(const AccessGroup& group, i32 line_bytes) {
  std::vector<AccessGroup::Member> probes;
  // A write permission implies a read permission, so probes for stores can cover loads too.
  for (const bool stores : {true, false}) {
    std::set<i32> offsets;
    for (const AccessGroup::Member& member : group.members) {
      if (member.stores == stores && !is_covered(member.offset, probes, line_bytes)) {
        offsets.insert(member.offset);
      }
    }
    for (auto probe = offsets.begin(); probe != offsets.end();) {
      probes.push_back({*probe, stores});
      const auto furthest = std::prev(offsets.upper_bound(*probe + line_bytes));
      probe = furthest == probe ? std::next(probe) : furthest;
    }
  }
  return probes;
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
    if (in.kind() == Kind::Offload) leaders.clear();  // It may evict lines that were tested.
    if (in.rd == 0) continue;
    values[in.rd] = in.index == row_of("addi")
                        ? Symbolic{base.unknown, base.offset + static_cast<i32>(in.imm)}
                        : Symbolic{unknowns++, 0};
  }
  return groups;
}

}  // namespace pqvp::core
