#include "models/core/translator/access_groups.hpp"

#include <ranges>
#include <set>

namespace pqvp::core {
namespace {

constexpr i32 kMaxSpan = 2048;

// A longer stride could step over the margin between the main window and the end of the addresses.
constexpr i32 kMaxStride = 2048;

// Some unknown value, named by a number, plus a constant. Number 0 is the value 0, and numbers up
// to 31 are the registers' values at the start of the superblock.
struct Symbolic {
  Symbolic operator+(u32 more) const { return {unknown, static_cast<i32>(offset + more)}; }

  std::size_t unknown = 0;
  i32 offset = 0;
};

// What is known of each register as the superblock runs.
class Values {
 public:
  Values() {
    for (u8 reg = 0; reg < 32; ++reg) whole_[reg] = low_bits_[reg] = fresh();
  }

  Symbolic whole(u8 reg) const { return whole_[reg]; }
  // This is equal to it only in the two lowest bits, which is all that alignment depends on.
  Symbolic low_bits(u8 reg) const { return low_bits_[reg]; }

  void follow(const Instruction& in) {
    if (in.rd == 0) return;
    low_bits_[in.rd] = low_bits_of_result(in);
    whole_[in.rd] = in.index == row_of("addi") ? whole_[in.rs1] + in.imm : fresh();
  }

 private:
  Symbolic fresh() { return {unknowns_++}; }

  Symbolic low_bits_of_result(const Instruction& in) {
    const Symbolic first = low_bits_[in.rs1];
    const Symbolic second = low_bits_[in.rs2];
    switch (in.index) {
      case row_of("lui"): return {};
      case row_of("addi"): return first + in.imm;
      case row_of("slli"): return in.imm % 32 >= 2 ? Symbolic() : fresh();
      case row_of("andi"): return in.imm % 4 == 0 ? Symbolic() : fresh();
      case row_of("sh2add"):
      case row_of("sh3add"): return second;
      case row_of("add"):
        if (first.unknown == 0) return second + first.offset;
        return second.unknown == 0 ? first + second.offset : fresh();
      default: return fresh();
    }
  }

  std::size_t unknowns_ = 0;
  std::array<Symbolic, 32> whole_;
  std::array<Symbolic, 32> low_bits_;
};

// A group, with what was known of its base register where it starts.
struct Leader {
  AccessGroup* group;
  Symbolic base;
  Symbolic low_bits;
};

// The quick copy gets to a group only if all before it have passed their tests.
void find_known_alignments(const std::vector<Leader>& leaders) {
  for (auto leader = leaders.begin(); leader != leaders.end(); ++leader) {
    AccessGroup& group = *leader->group;
    const Symbolic anchor = leader->low_bits + group.anchor;
    const auto proves_it = [&](const Leader& earlier) {
      const Symbolic aligned = earlier.low_bits + earlier.group->anchor;
      return aligned.unknown == anchor.unknown && earlier.group->alignment >= group.alignment &&
             (anchor + -aligned.offset).offset % group.alignment == 0;
    };
    group.is_aligned = (anchor.unknown == 0 && anchor.offset % group.alignment == 0) ||
                       std::any_of(leaders.begin(), leader, proves_it);
  }
}

// `values` are those at the end of a round.
void find_walks(const std::vector<Leader>& leaders, const Values& values) {
  for (const auto& [group, base, low_bits] : leaders) {
    if (base.unknown >= 32) continue;
    const auto root = static_cast<u8>(base.unknown);
    const auto [unknown, stride] = values.whole(root);
    if (unknown != root || std::abs(stride) > kMaxStride || stride % group->alignment != 0)
      continue;
    group->walk = {root, base.offset, stride};
    group->is_aligned = true;
  }
}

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
  const bool stores = writes_memory(in);
  return {offset, offset + static_cast<i32>(size), offset, size, stores, {{offset, stores}}};
}

AccessGroup misaligned_access(const Instruction& in) {
  AccessGroup group = single_access(in);
  group.alignment = 1;
  group.members.push_back({group.end - 1, group.stores});
  return group;
}

AccessGroup AccessGroup::from_root() const {
  AccessGroup first{
      begin + walk->offset, end + walk->offset, anchor + walk->offset, alignment, stores, members};
  for (Member& member : first.members) member.offset += walk->offset;
  return first;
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
  if (!group.walk || std::abs(group.walk->stride) > line_bytes) return probes;
  // The last round has tested the place a stride behind each probe, which covers those between.
  const auto is_left_behind = [stride = group.walk->stride,
                               all = probes](AccessGroup::Member probe) {
    return std::ranges::any_of(all, [=](AccessGroup::Member ahead) {
      const i32 lead = ahead.offset - probe.offset;
      return ahead.stores >= probe.stores && lead * stride > 0 &&
             std::abs(lead) <= std::abs(stride);
    });
  };
  std::erase_if(probes, is_left_behind);
  return probes;
}

std::vector<std::optional<AccessGroup>> group_accesses(const Superblock& block) {
  std::vector<std::optional<AccessGroup>> groups(block.steps.size());
  std::vector<Leader> leaders;
  std::size_t first_open = 0;  // The groups before this one take no more members.
  Values values;
  for (const Step& step : block.steps) {
    const Instruction& in = step.in;
    if (accesses_memory(in) && !step.has_habit()) {
      const Symbolic base = values.whole(in.rs1);
      const auto joins = [&](const Leader& leader) {
        if (leader.base.unknown != base.unknown) return false;
        Instruction rebased = in;
        rebased.imm += base.offset - leader.base.offset;
        return join(*leader.group, single_access(rebased));
      };
      if (!std::ranges::any_of(leaders | std::views::drop(first_open), joins)) {
        leaders.push_back(
            {&groups[step.position].emplace(single_access(in)), base, values.low_bits(in.rs1)});
      }
    }
    // A coprocessor may evict tested lines, and mstatus may change the PMP's level.
    if (in.kind() == Kind::Offload || in.kind() == Kind::Csr) first_open = leaders.size();
    values.follow(in);
  }
  find_known_alignments(leaders);
  if (block.loop() != nullptr && block.offloads.empty()) find_walks(leaders, values);
  return groups;
}

}  // namespace pqvp::core
