#include "models/core/translator/translator.hpp"

#include <cstring>

#include "models/common/zeroed_array.hpp"
#include "models/core/translator/accounting.hpp"
#include "models/core/translator/block_compiler.hpp"
#include "models/core/translator/memory_access.hpp"

namespace pqvp::core {
namespace {

void aim(const Translation::Jump& jump, const u8* target) {
  const auto distance = static_cast<i32>(target - jump.end);
  std::memcpy(jump.end - sizeof distance, &distance, sizeof distance);
}

}  // namespace

struct Translator::Code {
  JumpCacheEntry& cached(u64 key) const { return jump_cache[key / 2 % kJumpCacheEntries]; }

  CodeArena arena;
  ZeroedArray<JumpCacheEntry> jump_cache{kJumpCacheEntries};
  std::deque<Translation> translations;
};

bool Translator::is_supported() {
  static const bool supported = CodeArena::is_supported();
  return supported;
}

Translator::Translator(Context& context) : context_(context), code_(std::make_unique<Code>()) {
  context_.engine.jump_cache = code_->jump_cache.data();
}

Translator::~Translator() = default;

void Translator::rewire(u64 tag) {
  tag_ = tag;
  context_.engine.origin = context_.windows.ram().origin + origin_bias(context_.windows.ram());
}

bool Translator::translate(Superblock& block, const Exit* source) {
  const Translation* const before = source != nullptr ? source->block->native : nullptr;
  std::optional<Translation> translation = compile_block(
      block, choose_guests(block, before != nullptr ? before->guests : kPinnedGuests), tag_,
      context_, code_->arena);
  is_full_ = !translation;
  if (translation) block.native = &code_->translations.emplace_back(*std::move(translation));
  return !is_full_;
}

Departure Translator::run(const Superblock& block) {
  const auto [last, way] = code_->arena.run(context_, block.native->entry);
  Exit& exit = last->exit(way);
  if ((way & kSettled) == 0) settle(exit, context_);
  return {&exit, (way & kToSlowPath) != 0};
}

void Translator::link(Exit& exit, const Superblock& target) {
  Translation& to = *target.native;
  if (exit.kind == Exit::Kind::Indirect) {
    code_->cached(to.key) = {to.key, to.entry};
    return;
  }
  if (exit.block->native == nullptr) return;
  const u8* edge = nullptr;
  for (Translation::Jump& jump : exit.block->native->jumps) {
    if (jump.exit != &exit || jump.is_linked) continue;
    if (edge == nullptr) edge = compile_edge(exit, target);
    if (edge == nullptr) return;
    aim(jump, edge);
    jump.is_linked = true;
    to.incoming.push_back(&jump);
  }
}

// The code between two superblocks, which trades their registers and does their accounting in one.
// Null if there is no room for it.
const u8* Translator::compile_edge(Exit& exit, const Superblock& target) {
  const Translation& from = *exit.block->native;
  const Translation& to = *target.native;
  if (from.guests == to.guests && !needs_settlement(exit, context_)) return to.head;
  if (is_full_) return nullptr;
  Emitter out(context_, code_->arena);
  emit_trade(from.guests, to.guests, out.as);
  emit_settlement(exit, &target, out);
  out.as.jns(asmjit::imm(to.paid));
  out.as.jmp(asmjit::imm(to.unpaid));
  const u8* const edge = out.finish();
  is_full_ = edge == nullptr;
  return edge;
}

void Translator::withdraw(Superblock& block) {
  Translation& translation = *std::exchange(block.native, nullptr);
  for (Translation::Jump* jump : std::exchange(translation.incoming, {})) {
    aim(*jump, jump->unlinked);
    jump->is_linked = false;
  }
  code_->cached(translation.key) = {};
}

void Translator::clear() {
  for (const Translation& translation : code_->translations) code_->cached(translation.key) = {};
  code_->translations.clear();
  code_->arena.clear();
  is_full_ = false;
}

}  // namespace pqvp::core
