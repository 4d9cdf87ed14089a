#include "models/core/translator/emitter.hpp"

namespace pqvp::core {

asmjit::Label Emitter::defer(std::function<void()> emit) {
  return deferred_.emplace_back(as.newLabel(), std::move(emit)).first;
}

void Emitter::add_events(const EventCounts& events) {
  const auto halves = std::bit_cast<std::array<Lanes, 2>>(events);
  for (std::size_t half = 0; half < halves.size(); ++half) {
    if (halves[half] == Lanes{}) continue;
    asmjit::Label& constant = constants_[halves[half]];
    if (!constant.isValid()) constant = as.newLabel();
    as.paddw(kEventRegisters[half], x86::xmmword_ptr(constant));
  }
}

u8* Emitter::finish() {
  for (; !deferred_.empty(); deferred_.pop_front()) {
    as.bind(deferred_.front().first);
    deferred_.front().second();
  }
  if (!constants_.empty()) as.align(asmjit::AlignMode::kData, sizeof(Lanes));
  for (const auto& [lanes, label] : constants_) {
    as.bind(label);
    as.embed(lanes.data(), sizeof lanes);
  }
  return is_out_of_room_ ? nullptr : arena_.add(*this);
}

}  // namespace pqvp::core
