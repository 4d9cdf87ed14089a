#pragma once

#include <memory>
#include <unordered_map>

#include "models/core/engine/code_watch.hpp"
#include "models/core/engine_options.hpp"
#include "models/core/translator/translator.hpp"

namespace pqvp::core {

// Keeps the superblocks and their translations for as long as they are good.
class CodeCache {
 public:
  CodeCache(Hart& hart, const EngineOptions& options);

  // The superblock at the hart's program counter, which it builds if need be. Null if nothing can
  // be fetched there, or if the cache is full.
  Superblock* find(Length length) { return find(slot(), length); }
  // For a hart that comes from the slow path: the whole superblock only if there is one already.
  Superblock* find_any() {
    Slot* const found = slot();
    return find(found, found != nullptr && found->whole ? Length::Whole : Length::Short);
  }

  // Null if this host cannot run translated code, or is not asked to.
  Translator* translator() { return translator_.get(); }
  // `source` is the exit that leads to it, if any.
  void translate(Superblock& block, const Exit* source);

  // A superblock holds the windows and coprocessors that it was built for. After those have
  // changed, this puts its superblocks aside, and takes up any that were built for the new ones.
  void rewire();
  void drop_rewritten();
  // This also hands over their exits' counts.
  void drop_all();
  // A full cache that started afresh at once would never keep code that is a little too large.
  bool is_worn_out() const { return refusals_ > max_steps_ * kRefusalsPerStep; }
  const EngineCounts& counts() const { return counts_; }

 private:
  static constexpr std::size_t kRecentSlots = 1024;
  static constexpr u64 kRefusalsPerStep = 25;

  struct Slot {
    std::unique_ptr<Superblock> whole;
    std::unique_ptr<Superblock> short_one;
  };
  struct Recent {
    u64 key = 0;
    Slot* slot = nullptr;
  };
  using Wiring = std::vector<std::uintptr_t>;

  Slot* slot() {
    const u64 key = entry_of(context_).key() | wiring_tag_;
    Recent& recent = recent_[context_.hart.pc / 2 % kRecentSlots];
    return recent.key == key ? recent.slot : look_up(key, recent);
  }
  Superblock* find(Slot* found, Length length) {
    if (found == nullptr) return nullptr;
    std::unique_ptr<Superblock>& block = length == Length::Whole ? found->whole : found->short_one;
    return block && !block->steps.empty() ? block.get() : build(block, length);
  }
  Slot* look_up(u64 key, Recent& recent);
  Superblock* build(std::unique_ptr<Superblock>& block, Length length);
  bool has_room();
  void hand_over_counts(const Superblock& block);
  Wiring present_wiring();

  Hart& hart_;
  Context& context_;
  u64 max_steps_;
  std::unique_ptr<Translator> translator_;
  CodeWatch watch_{hart_};
  std::unordered_map<u64, Slot> slots_;
  std::vector<Recent> recent_ = std::vector<Recent>(kRecentSlots);
  std::vector<Wiring> wirings_;
  u64 wiring_tag_ = 0;  // The present wiring's number, in bits that no key of an entry has.
  u64 steps_ = 0;
  u64 refusals_ = 0;
  EngineCounts counts_;
};

}  // namespace pqvp::core
