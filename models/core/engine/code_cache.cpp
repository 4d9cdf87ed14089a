#include "models/core/engine/code_cache.hpp"

#include "models/core/engine/interpreter.hpp"
#include "models/core/profile/execution_counts.hpp"

namespace pqvp::core {
namespace {

// What a superblock takes beside its steps, in their size.
constexpr u64 kOverheadSteps = 8;
// A register's number leaves the two highest bits of its byte in a Pipeline clear.
constexpr u64 kWiringTags[] = {0, u64{0x40} << 32, u64{0x80} << 32, u64{0xc0} << 32};

}  // namespace

CodeCache::CodeCache(Hart& hart, const EngineOptions& options)
    : hart_(hart), context_(hart.context()), max_steps_(options.max_steps) {
  if (options.translate && can_translate())
    translator_ = std::make_unique<Translator>(context_, options.code_bytes);
}

bool CodeCache::has_room() {
  if (steps_ >= max_steps_) ++refusals_;
  return steps_ < max_steps_;
}

CodeCache::Slot* CodeCache::look_up(u64 key, Recent& recent) {
  auto found = slots_.find(key);
  if (found == slots_.end()) {
    if (!has_room()) return nullptr;
    found = slots_.try_emplace(key).first;
    ++steps_;
  }
  recent = {key, &found->second};
  return recent.slot;
}

Superblock* CodeCache::build(std::unique_ptr<Superblock>& block, Length length) {
  if (!has_room()) return nullptr;
  if (!block) block = std::make_unique<Superblock>();
  if (!build_superblock(*block, length, hart_)) return nullptr;
  if (!block->is_slow) prepare_for_interpreter(*block, context_);
  if (!block->is_slow && context_.profiler != nullptr) context_.profiler->prepare(*block);
  watch_.add(*block);
  steps_ += block->steps.size() + kOverheadSteps;
  counts_.built_steps += block->steps.size();
  return block.get();
}

// A superblock that finds no room counts against the cache as its interpreted runs have cost.
void CodeCache::translate(Superblock& block, const Exit* source) {
  if (translator_->translate(block, source)) {
    counts_.translated_steps += block.steps.size();
  } else if (translator_->wants_to_grow()) {
    block.runs = 0;
    refusals_ = max_steps_ * kRefusalsPerStep + 1;
  } else {
    refusals_ += block.steps.size() * std::exchange(block.runs, 0) / kOverheadSteps + 1;
  }
}

CodeCache::Wiring CodeCache::present_wiring() {
  Wiring wiring = {context_.hart.history.covers_translated_code};
  const auto add = [&wiring](const void* pointer) {
    wiring.push_back(reinterpret_cast<std::uintptr_t>(pointer));
  };
  const auto add_window = [&](const Window& window) {
    add(window.target);
    add(window.direct);
    add(window.permissions);
    wiring.insert(wiring.end(), {static_cast<u8>(window.kind), window.addresses.base,
                                 window.in_place.base, window.in_place.size, window.origin});
  };
  add_window(context_.windows.ram());
  std::ranges::for_each(context_.windows.others(), add_window);
  std::ranges::for_each(hart_.port().direct_coprocessors(), add);
  return wiring;
}

void CodeCache::rewire() {
  const Wiring wiring = present_wiring();
  if (slots_.empty()) wirings_.clear();
  std::size_t number = std::ranges::find(wirings_, wiring) - wirings_.begin();
  if (number == std::size(kWiringTags)) {
    drop_all();
    wirings_.clear();
    number = 0;
  }
  if (number == wirings_.size()) wirings_.push_back(wiring);
  wiring_tag_ = kWiringTags[number];
  if (translator_) translator_->rewire(wiring_tag_);
}

void CodeCache::hand_over_counts(const Superblock& block) {
  if (context_.profiler != nullptr) context_.profiler->collect(block);
  if (context_.executions != nullptr) context_.executions->collect(block);
}

// Each stays where it is, unbuilt, since exits point to it.
void CodeCache::drop_rewritten() {
  const std::vector<Superblock*> outdated = watch_.take_outdated();
  if (!outdated.empty()) context_.hart.history.detach();
  for (Superblock* block : outdated) {
    hand_over_counts(*block);
    if (block->native != nullptr) translator_->withdraw(*block);
    Retimer::forget(*block);
    *block = {};
  }
}

void CodeCache::drop_all() {
  if (context_.counts_exits()) {
    for (const auto& [key, slot] : slots_) {
      if (slot.whole) hand_over_counts(*slot.whole);
      if (slot.short_one) hand_over_counts(*slot.short_one);
    }
  }
  if (context_.profiler != nullptr) context_.profiler->forget_sites();
  context_.hart.history.detach();
  if (translator_) translator_->clear();
  if (context_.retimer != nullptr) context_.retimer->clear();
  watch_.clear();
  slots_.clear();
  std::ranges::fill(recent_, Recent());
  steps_ = refusals_ = 0;
}

}  // namespace pqvp::core
