#pragma once

#include <deque>
#include <functional>
#include <map>

#include "models/core/translator/code_arena.hpp"

namespace pqvp::core {

// Assembles one piece of translated code: its body, then its rarely run parts and its constants.
class Emitter : public Assembly {
 public:
  Emitter(Context& engine_context, CodeArena& arena) : context(engine_context), arena_(arena) {}

  // Emits rarely run code after the body, and returns its label.
  asmjit::Label defer(std::function<void()> emit);

  // Calls `function(rax, ecx, context)`; see CodeArena::caller_of.
  template <class Function>
  void call(Function* function) {
    const void* caller = arena_.caller_of(reinterpret_cast<const void*>(function));
    is_out_of_room_ |= caller == nullptr;
    as.call(asmjit::imm(caller));
  }
  void jump_to_gate() { as.jmp(asmjit::imm(arena_.leave())); }
  // It keeps the flags.
  void add_events(const EventCounts& events);

  // Adds the code to the arena. Null if there is no room.
  u8* finish();
  u64 offset_of(const asmjit::Label& label) const { return code.labelOffset(label); }

  Context& context;

 private:
  using Lanes = std::array<u16, 8>;

  CodeArena& arena_;
  std::deque<std::pair<asmjit::Label, std::function<void()>>> deferred_;
  std::map<Lanes, asmjit::Label> constants_;
  bool is_out_of_room_ = false;
};

}  // namespace pqvp::core
