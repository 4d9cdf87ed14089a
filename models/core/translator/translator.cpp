#include "models/core/translator/translator.hpp"

#include <cstring>
#include <deque>

#include "models/common/zeroed_array.hpp"
#include "models/core/translator/block_compiler.hpp"
#include "models/core/translator/memory_access.hpp"

namespace pqvp::core {
namespace {

// A process may be limited in its address space, so only a program that needs more code gets more.
constexpr std::size_t kArenaGrowth = 4;
constexpr std::size_t kLargestArena = 512 << 20;

void aim(const Translation::Jump& jump, const u8* target) {
  const auto distance = static_cast<i32>(target - jump.end);
  std::memcpy(jump.end - sizeof distance, &distance, sizeof distance);
}

// Where code that holds `guests` enters a translation. Null if there is no room for the trade.
const u8* entry_from(const Assignment& guests, const Translation& target, CodeArena& arena) {
  if (guests == target.guests) return target.head;
  if (guests == kPinnedGuests) return target.entry;
  if (!arena.has_room()) return nullptr;
  Assembly bridge;
  emit_trade(guests, target.guests, bridge.as);
  bridge.as.jmp(asmjit::imm(target.head));
  return arena.add(bridge);
}

}  // namespace

struct Translator::Code {
  explicit Code(std::size_t bytes) : arena(bytes) {}
  JumpCacheEntry& cached(u64 key) const { return jump_cache[key / 2 % kJumpCacheEntries]; }

  CodeArena arena;
  ZeroedArray<JumpCacheEntry> jump_cache{kJumpCacheEntries};
  std::deque<Translation> translations;
};

bool Translator::is_supported() {
  static const bool supported = CodeArena::is_supported();
  return supported;
}

Translator::Translator(Context& context, std::size_t bytes)
    : context_(context), code_(std::make_unique<Code>(bytes)) {
  context_.engine.jump_cache = code_->jump_cache.data();
}

Translator::~Translator() = default;

void Translator::rewire(u64 tag) {
  tag_ = tag;
  context_.engine.origin = context_.windows.ram().origin + origin_bias(context_.windows.ram());
}

bool Translator::translate(Superblock& block, const Exit* source) {
  if (!code_->arena.has_room()) return false;
  const Translation* const before = source != nullptr ? source->block->native : nullptr;
  const Assignment guests =
      choose_guests(block, before != nullptr ? before->guests : kPinnedGuests);
  block.native =
      &code_->translations.emplace_back(compile_block(block, guests, tag_, context_, code_->arena));
  return true;
}

Departure Translator::run(const Superblock& block) {
  const auto [last, way] = code_->arena.run(context_, block.native->entry);
  Exit& exit = last->exit(way);
  if ((way & kSettled) == 0) settle(exit, context_);
  return {&exit, way};
}

void Translator::link(const Exit& exit, const Superblock& target) {
  Translation& to = *target.native;
  if (exit.kind == Exit::Kind::Indirect) {
    code_->cached(to.key) = {to.key, to.entry};
    return;
  }
  if (exit.block->native == nullptr) return;
  const u8* entry = nullptr;
  for (Translation::Jump& jump : exit.block->native->jumps) {
    if (jump.exit != &exit || jump.is_linked) continue;
    if (entry == nullptr) entry = entry_from(exit.block->native->guests, to, code_->arena);
    if (entry == nullptr) return;
    aim(jump, entry);
    jump.is_linked = true;
    to.incoming.push_back(&jump);
  }
}

void Translator::withdraw(Superblock& block) {
  Translation& translation = *std::exchange(block.native, nullptr);
  for (Translation::Jump* jump : std::exchange(translation.incoming, {})) {
    aim(*jump, jump->unlinked);
    jump->is_linked = false;
  }
  code_->cached(translation.key) = {};
}

bool Translator::wants_to_grow() const {
  return !code_->arena.has_room() && code_->arena.size() * kArenaGrowth <= kLargestArena;
}

void Translator::clear() {
  if (code_->translations.empty()) return;
  const std::size_t bytes = code_->arena.size() * (wants_to_grow() ? kArenaGrowth : 1);
  code_.reset();
  code_ = std::make_unique<Code>(bytes);
  context_.engine.jump_cache = code_->jump_cache.data();
}

}  // namespace pqvp::core
