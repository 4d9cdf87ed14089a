#pragma once

#include <random>
#include <span>
#include <vector>

#include "models/cache/activity.hpp"
#include "models/cache/config.hpp"
#include "models/common/zeroed_array.hpp"

namespace pqvp::cache {

enum class Use : u8 { Read, Modify, Overwrite };

// Which lines the cache holds, and what it costs to change that. A line is named by its address
// divided by the line size.
class TagStore {
 public:
  TagStore(const Config& config, Activity& activity);

  // Makes a line present without evicting any of `kept`, and returns the cycles that takes.
  u32 bring(u32 line, Use use, std::span<const u32> kept = {});
  // Whether these lines cannot all be present at once.
  bool collide(std::span<const u32> lines) const;
  bool holds(u32 address);
  u64 write_back();

  // Returns the wait of a load or store. With `permits`, its line gets a permission, so that later
  // hits that change and cost nothing can take the fast path.
  u32 touch(Access access, u32 address, bool permits);
  const u8* permissions() const { return permissions_.data(); }
  void revoke_permissions();

  std::vector<u32> save() const;
  void load(std::span<const u32> words);

 private:
  static constexpr u32 kInvalid = ~0U;

  struct Slot {
    u32 line = kInvalid;
    bool dirty = false;
    bool listed = false;       // Whether it is in `permitted_`.
    bool was_dirtied = false;  // Whether it is in `dirtied_`.
    u64 age = 0;               // When it was last used or, under FIFO, when it was filled.
  };

  std::span<Slot> set_of(u32 line) { return {&slots_[(line & set_mask_) * ways_], ways_}; }
  Slot& hold(u32 line, Use use, std::span<const u32> kept, u32& cycles);
  Slot& choose_victim(std::span<Slot> set, std::span<const u32> kept);
  u32 replace(Slot& victim, u32 line, Use use);
  bool is_dirty(const Slot& slot) const;
  void make_dirty(Slot& slot);
  void revoke_permission(Slot& slot);

  Config config_;
  Activity& activity_;
  u32 ways_;
  u32 set_mask_;
  int line_shift_;
  std::vector<Slot> slots_;
  ZeroedArray<u8> permissions_;
  std::vector<Slot*> permitted_;
  std::vector<Slot*> dirtied_;  // Since the last write-back, which so need not look at the others.
  std::mt19937 random_;
  u64 clock_ = 0;
};

}  // namespace pqvp::cache
