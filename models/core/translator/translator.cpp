#include "models/core/translator/translator.hpp"

#include <cstring>
#include <unordered_map>

#include "models/core/translator/block_compiler.hpp"

namespace pqvp::core {

struct Translator::Links {
  std::array<JumpCacheEntry, kJumpCacheEntries> jump_cache;
  // For each exit not yet linked, the end of its jump instruction.
  std::unordered_map<const Exit*, u8*> open_jumps;
};

bool Translator::is_supported() {
  static const bool supported = CodeArena::is_supported();
  return supported;
}

Translator::Translator(Context& context)
    : context_(context), arena_(std::make_unique<CodeArena>()), links_(std::make_unique<Links>()) {
  context_.engine.jump_cache = links_->jump_cache.data();
}

Translator::~Translator() = default;

bool Translator::translate(Superblock& block) {
  const std::optional<CompiledBlock> compiled = compile_block(block, context_, *arena_);
  if (!compiled) return false;
  block.native = compiled->code;
  links_->open_jumps.insert(compiled->open_jumps.begin(), compiled->open_jumps.end());
  return true;
}

Departure Translator::run(const Superblock& block) { return arena_->run(context_, block.native); }

void Translator::link(const Exit& exit, const Superblock& target) {
  if (uses_jump_cache(exit)) {
    const u32 pc = target.entry().pc;
    links_->jump_cache[pc / 2 % kJumpCacheEntries] = {pc, target.native};
  } else if (const auto open = links_->open_jumps.extract(&exit)) {
    const auto distance = static_cast<i32>(static_cast<const u8*>(target.native) - open.mapped());
    std::memcpy(open.mapped() - sizeof distance, &distance, sizeof distance);
  }
}

void Translator::clear() {
  arena_->clear();
  links_->jump_cache.fill({});
  links_->open_jumps.clear();
}

}  // namespace pqvp::core
