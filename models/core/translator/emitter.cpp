#include "models/core/translator/emitter.hpp"

namespace pqvp::core {

asmjit::Label Emitter::append(std::function<void()> emit) {
  if (as.currentSection() == cold) return defer(std::move(emit));
  return appended_.emplace_back(as.newLabel(), std::move(emit)).first;
}

asmjit::Label Emitter::defer(std::function<void()> emit) {
  return deferred_.emplace_back(as.newLabel(), std::move(emit)).first;
}

void Emitter::add_events(const EventCounts& events) {
  const auto halves = std::bit_cast<std::array<CodeArena::Lanes, 2>>(events);
  for (std::size_t half = 0; half < halves.size(); ++half) {
    if (halves[half] == CodeArena::Lanes{}) continue;
    const auto address = reinterpret_cast<std::uintptr_t>(arena.constant(halves[half]));
    as.paddw(kEventRegisters[half], x86::ptr_rel(address, 16));
  }
}

void Emitter::align_loop() {
  constexpr u32 kBytes = 32;
  if (as.currentSection() == cold) return;
  code.textSection()->setAlignment(kBytes);
  as.align(asmjit::AlignMode::kCode, kBytes);
}

u8* Emitter::finish() {
  for (const auto& [queue, section] :
       {std::pair(&appended_, code.textSection()), {&deferred_, cold}}) {
    as.section(section);
    for (; !queue->empty(); queue->pop_front()) {
      as.bind(queue->front().first);
      queue->front().second();
    }
  }
  return start_ = arena.add(*this);
}

}  // namespace pqvp::core
