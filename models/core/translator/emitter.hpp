#pragma once

#include <deque>
#include <functional>

#include "models/core/translator/code_arena.hpp"

namespace pqvp::core {

// Assembles one piece of translated code.
class Emitter : public Assembly {
 public:
  Emitter(Context& engine_context, CodeArena& code_arena)
      : context(engine_context), arena(code_arena) {}

  // These emit code later, and return its label: at the end of the body, or in the cold section.
  asmjit::Label append(std::function<void()> emit);
  asmjit::Label defer(std::function<void()> emit);

  // Calls `function(rax, ecx, context)`; see CodeArena::caller_of.
  template <class Function>
  void call(Function* function) {
    as.call(asmjit::imm(arena.caller_of(reinterpret_cast<const void*>(function))));
  }
  // It keeps the flags.
  void add_events(const EventCounts& events);
  void align_loop();

  // Adds the code to the arena, and returns its start.
  u8* finish();
  u8* address_of(const asmjit::Label& label) const {
    return start_ + code.labelOffsetFromBase(label);
  }

  Context& context;
  CodeArena& arena;

 private:
  using Queue = std::deque<std::pair<asmjit::Label, std::function<void()>>>;

  Queue appended_;
  Queue deferred_;
  u8* start_ = nullptr;
};

}  // namespace pqvp::core
