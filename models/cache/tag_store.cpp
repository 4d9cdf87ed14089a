#include "models/cache/tag_store.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <utility>

namespace pqvp::cache {
namespace {

constexpr u32 kValidFlag = 1;
constexpr u32 kDirtyFlag = 2;

}  // namespace

TagStore::TagStore(const Config& config, Activity& activity)
    : config_(config),
      activity_(activity),
      ways_(config.associativity),
      set_mask_(config.lines() / ways_ - 1),
      line_shift_(std::countr_zero(config.line_size)),
      slots_(config.lines()),
      permissions_(std::size_t{1} << (32 - line_shift_)),
      random_(config.seed) {}

inline TagStore::Slot& TagStore::hold(u32 line, Use use, std::span<const u32> kept, u32& cycles) {
  const std::span<Slot> set = set_of(line);
  Slot* slot = set.data();
  if (ways_ > 1) {
    const auto found = std::ranges::find(set, line, &Slot::line);
    slot = found != set.end() ? &*found : &choose_victim(set, kept);
    // Under LRU a hit on an older line reorders the set, so only the newest keeps its permission.
    if (config_.replacement == Replacement::Lru) {
      for (Slot& other : set) {
        if (&other != slot) revoke_permission(other);
      }
      slot->age = ++clock_;
    }
  }
  if (slot->line != line) cycles = replace(*slot, line, use);
  if (use != Use::Read) make_dirty(*slot);
  return *slot;
}

bool TagStore::holds(u32 address) {
  const u32 line = address >> line_shift_;
  return std::ranges::count(set_of(line), line, &Slot::line) != 0;
}

u32 TagStore::bring(u32 line, Use use, std::span<const u32> kept) {
  u32 cycles = 0;
  hold(line, use, kept, cycles);
  return cycles;
}

u32 TagStore::touch(Access access, u32 address, bool permits) {
  u32 cycles = 0;
  Slot& slot =
      hold(address >> line_shift_, access == Access::Read ? Use::Read : Use::Modify, {}, cycles);
  if (cycles == 0) cycles = config_.hit_cycles;
  activity_.record_wait(cycles);
  if (!permits || config_.hit_cycles != 0) return cycles;
  permissions_[slot.line] = is_dirty(slot) ? DirectWindow::kMayWrite : DirectWindow::kMayRead;
  if (!slot.listed) permitted_.push_back(&slot);
  slot.listed = true;
  return cycles;
}

TagStore::Slot& TagStore::choose_victim(std::span<Slot> set, std::span<const u32> kept) {
  if (const auto empty = std::ranges::find(set, kInvalid, &Slot::line); empty != set.end()) {
    return *empty;
  }
  const auto is_kept = [kept](const Slot& slot) {
    return std::ranges::find(kept, slot.line) != kept.end();
  };
  if (config_.replacement == Replacement::Random) {
    for (;;) {
      Slot& drawn = set[random_() % ways_];
      if (!is_kept(drawn)) return drawn;
    }
  }
  return *std::ranges::min_element(
      set, {}, [&is_kept](const Slot& slot) { return std::pair(is_kept(slot), slot.age); });
}

inline u32 TagStore::replace(Slot& victim, u32 line, Use use) {
  revoke_permission(victim);
  const u32 leaving = victim.dirty ? config_.write_back_cycles : 0;
  const u32 arriving = use != Use::Overwrite ? config_.refill_cycles : 0;
  if (victim.dirty) activity_.record_write_back();
  if (use != Use::Overwrite) activity_.record_refill();
  victim.line = line;
  victim.dirty = false;
  victim.age = ++clock_;
  return config_.overlap_write_back ? std::max(leaving, arriving) : leaving + arriving;
}

bool TagStore::collide(std::span<const u32> lines) const {
  return std::ranges::any_of(lines, [&](u32 line) {
    u32 rivals = 0;
    for (auto other = lines.begin(); other != lines.end(); ++other) {
      const bool is_new = std::find(lines.begin(), other, *other) == other;
      if (is_new && ((*other ^ line) & set_mask_) == 0) ++rivals;
    }
    return rivals > ways_;
  });
}

u64 TagStore::write_back() {
  revoke_permissions();
  u64 cycles = config_.lines_per_partition;
  for (Slot* slot : dirtied_) {
    slot->was_dirtied = false;
    if (!std::exchange(slot->dirty, false)) continue;
    cycles += config_.write_back_cycles;
    activity_.record_write_back();
  }
  dirtied_.clear();
  activity_.record_wait(cycles);
  return cycles;
}

// The core may have stored to a line without a call, and then only its permission says so.
bool TagStore::is_dirty(const Slot& slot) const {
  return slot.dirty ||
         (slot.line != kInvalid && permissions_[slot.line] == DirectWindow::kMayWrite);
}

void TagStore::make_dirty(Slot& slot) {
  slot.dirty = true;
  if (!std::exchange(slot.was_dirtied, true)) dirtied_.push_back(&slot);
}

void TagStore::revoke_permission(Slot& slot) {
  if (slot.line == kInvalid) return;
  if (std::exchange(permissions_[slot.line], 0) == DirectWindow::kMayWrite) make_dirty(slot);
}

void TagStore::revoke_permissions() {
  for (Slot* slot : permitted_) {
    revoke_permission(*slot);
    slot->listed = false;
  }
  permitted_.clear();
}

std::vector<u32> TagStore::save() const {
  std::vector<u32> words;
  words.reserve(slots_.size());
  for (const Slot& slot : slots_) {
    const u32 flags = kValidFlag | (is_dirty(slot) ? kDirtyFlag : 0);
    words.push_back(slot.line == kInvalid ? 0 : slot.line << line_shift_ | flags);
  }
  return words;
}

void TagStore::load(std::span<const u32> words) {
  if (words.size() != slots_.size()) throw std::invalid_argument("the state is another cache's");
  revoke_permissions();
  if (std::ranges::equal(words, save())) return;  // The lines keep their ages, which are not saved.
  dirtied_.clear();
  for (std::size_t i = 0; i < words.size(); ++i) {
    slots_[i] = {};
    if ((words[i] & kValidFlag) == 0) continue;
    slots_[i].line = words[i] >> line_shift_;
    if ((words[i] & kDirtyFlag) != 0) make_dirty(slots_[i]);
  }
}

}  // namespace pqvp::cache
