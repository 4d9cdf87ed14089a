#include "models/core/engine/engine.hpp"

#include "models/core/engine/interpreter.hpp"

namespace pqvp::core {
namespace {

// No event happens more than once a cycle, so a slice this short cannot overflow 16-bit counts.
constexpr i64 kSliceCycles = 60'000;
constexpr u32 kRunsPerDeparture = 20;
constexpr u32 kNeverHot = ~0U;

}  // namespace

bool can_translate() { return Translator::is_supported(); }

Engine::Engine(Hart& hart, const EngineOptions& options)
    : hart_(hart),
      context_(hart.context()),
      code_(hart, options),
      translate_after_(options.hot_after) {
  if (FrontEnd* const front_end = hart.front_end()) {
    context_.retimer = &retimer_.emplace(context_, *front_end);
    overlap_ = front_end->worst_overlap();
  }
}

void Engine::run(u64 pause_at) {
  while (hart_.runs_on(pause_at)) {
    if (hart_.attend()) continue;
    if (must_step_singly()) {
      hart_.step();
      continue;
    }
    update_code();
    Superblock* block = code_.find_any();
    if (block != nullptr && !block->is_slow && cycles_to_deadline() < block->expected.cycles) {
      block = code_.find(Length::Short);
    }
    if (is_rewired_) continue;  // A fetch has brought a new window.
    if (block == nullptr || !may_execute(*block, context_) ||
        block->expected.cycles > kSliceCycles) {
      hart_.step();
    } else if (block->is_slow) {
      hart_.execute(block->steps.front().in);
    } else if (cycles_to_deadline() < block->expected.cycles) {
      step_to_deadline();
    } else {
      run_slice(block, pause_at);
    }
  }
}

// A retimer knows what a stretch of code costs, but not which instruction a profile should blame.
// And a superblock's worst case leaves DMA out.
inline bool Engine::must_step_singly() {
  if (hart_.steps_singly()) return true;
  return retimer_ &&
         (context_.profiler != nullptr ||
          retimer_->memories().is_held_by_dma(static_cast<i64>(context_.hart.totals.cycles)));
}

inline void Engine::update_code() {
  if (is_stale_ || code_.is_worn_out()) drop_code();
  if (std::exchange(is_rewired_, false)) {
    code_.rewire();
    const bool translates = code_.translator() != nullptr && context_.shadow == nullptr;
    hot_after_ = translates ? translate_after_ : kNeverHot;
  }
  if (hart_.take_code_fence()) code_.drop_rewritten();
}

inline i64 Engine::cycles_to_deadline() const {
  const u64 left = hart_.deadline() - context_.hart.totals.cycles;
  return static_cast<i64>(std::min(left, u64{1} << 62)) - overlap_;
}

void Engine::run_slice(Superblock* block, u64 pause_at) {
  begin_slice(*block, pause_at);
  Departure departure;
  do {
    departure = enter(*block, departure.exit);
    block = successor_of(departure);
  } while (block != nullptr);
  end_slice();
  if ((departure.way & kToSlowPath) == 0) return;
  hart_.step();
  context_.pending = {};  // The step leaves it unused if the instruction has been rewritten.
}

inline void Engine::begin_slice(const Superblock& first, u64 pause_at) {
  EngineScratch& engine = context_.engine;
  const u64 now = context_.hart.totals.cycles;
  const auto to_pause = static_cast<i64>(std::min<u64>(pause_at - now, kSliceCycles));
  engine.budget = std::min(cycles_to_deadline(), std::max<i64>(to_pause, first.expected.cycles));
  engine.floor = engine.budget - cycles_to_deadline();
  engine.slice_end = now + engine.budget;
  engine.slice_events = {};
  if (context_.profiler != nullptr) context_.profiler->begin_slice();
  if (retimer_) retimer_->begin_slice();
}

inline void Engine::end_slice() {
  EngineScratch& engine = context_.engine;
  context_.hart.totals.cycles = engine.slice_end - engine.budget;
  context_.hart.totals.add(engine.slice_events);
  if (retimer_) {
    retimer_->end_slice();
    is_stale_ |= retimer_->is_worn_out();
  }
  if (engine.has_new_habit != nullptr) {
    code_.translator()->withdraw(*std::exchange(engine.has_new_habit, nullptr));
  }
}

// Moves the hart to the exit. Returns the next superblock, or null if the slice must end there.
inline Superblock* Engine::successor_of(const Departure& departure) {
  Exit& exit = *departure.exit;
  if (exit.kind != Exit::Kind::Indirect) context_.hart.pc = exit.pc;
  context_.hart.pipeline = exit.pipeline;
  if (exit.kind == Exit::Kind::Before || (departure.way & kEndsSlice) != 0 || is_rewired_)
    return nullptr;
  if (exit.next == nullptr || exit.next->entry.pc != context_.hart.pc) {
    exit.next = code_.find(Length::Whole);
  }
  Superblock* const block = exit.next;
  const bool may_run = block != nullptr && !block->is_slow && may_execute(*block, context_) &&
                       context_.engine.budget >= block->expected.cycles;
  return may_run ? block : nullptr;
}

inline Departure Engine::enter(Superblock& block, const Exit* source) {
  // Leaving translated code for a cold superblock costs as much as many of its runs.
  if (block.native == nullptr && source != nullptr && source->block->native != nullptr) {
    block.runs += kRunsPerDeparture;
  }
  if (block.native == nullptr && block.runs >= hot_after_ && hot_after_ != kNeverHot) {
    block.runs = hot_after_ + 1;  // This keeps the interpreter from chaining into it.
    code_.translate(block, source);
  }
  if (block.native == nullptr) return interpret(&block, context_, hot_after_);
  if (source != nullptr) code_.translator()->link(*source, block);
  return code_.translator()->run(block);
}

// Single-steps, because not even a short superblock fits.
void Engine::step_to_deadline() {
  const u64 deadline = hart_.deadline();
  while (!hart_.halted() && hart_.deadline() == deadline &&
         context_.hart.totals.cycles < deadline) {
    if (!hart_.attend()) hart_.step();
  }
}

void Engine::drop_code() {
  code_.drop_all();
  is_stale_ = false;
}

}  // namespace pqvp::core
