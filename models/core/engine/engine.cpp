#include "models/core/engine/engine.hpp"

#include "models/core/engine/interpreter.hpp"
#include "models/core/profile/profiler.hpp"
#include "models/core/translator/translator.hpp"

namespace pqvp::core {
namespace {

// No event happens more than once a cycle, so a slice this short cannot overflow 16-bit counts.
constexpr u64 kSliceCycles = 60'000;
// Keeps the superblocks to about 50 MB.
constexpr std::size_t kMaxCachedSteps = 250'000;

}  // namespace

bool can_translate() { return Translator::is_supported(); }

Engine::Engine(Hart& hart, const EngineOptions& options)
    : hart_(hart), context_(hart.context()), hot_after_(std::numeric_limits<u32>::max()) {
  if (options.translate && can_translate()) {
    translator_ = std::make_unique<Translator>(context_);
    hot_after_ = options.hot_after;
  }
  if (hart.front_end() != nullptr)
    context_.retimer = &retimer_.emplace(context_, *hart.front_end());
}

Engine::~Engine() = default;

void Engine::run(u64 pause_at) {
  while (hart_.runs_on(pause_at)) {
    if (hart_.attend()) continue;
    drop_stale_code();
    Superblock* block = must_step_singly() ? nullptr : find_or_build();
    if (block == nullptr || !may_execute(*block, context_)) {
      hart_.step();
    } else if (block->is_slow) {
      hart_.execute(block->steps.front().in);
    } else if (hart_.deadline() - context_.hart.totals.cycles < block->expected.cycles) {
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

Superblock* Engine::find_or_build() {
  const u64 key = u64{std::bit_cast<u32>(entry_pipeline(context_))} << 32 | context_.hart.pc;
  if (const auto found = blocks_.find(key); found != blocks_.end()) return found->second.get();

  std::unique_ptr<Superblock> block = build_superblock(hart_);
  if (!block) return nullptr;
  if (!block->is_slow) prepare_for_interpreter(*block, context_);
  if (!block->is_slow && context_.profiler != nullptr) context_.profiler->prepare(*block);
  step_count_ += block->steps.size() + 1;
  if (step_count_ > kMaxCachedSteps) stale_ = true;
  return blocks_.emplace(key, std::move(block)).first->second.get();
}

void Engine::run_slice(Superblock* block, u64 pause_at) {
  const u64 to_deadline = hart_.deadline() - context_.hart.totals.cycles;
  const u64 to_pause =
      std::max<u64>(pause_at - context_.hart.totals.cycles, block->expected.cycles);
  const auto slice = static_cast<i64>(std::min({to_deadline, to_pause, kSliceCycles}));
  context_.engine.budget = slice;
  context_.engine.slice_end = context_.hart.totals.cycles + slice;
  context_.engine.overdraft = static_cast<i64>(std::min(to_deadline - slice, u64{1} << 62));
  context_.engine.slice_events = {};
  context_.engine.origin = context_.windows.ram().origin;
  if (context_.profiler != nullptr) context_.profiler->begin_slice();
  if (retimer_) retimer_->begin_slice();

  Departure departure;
  for (;;) {
    departure = enter(*block);
    Exit& exit = *departure.exit;
    if (exit.kind != Exit::Kind::Indirect) context_.hart.pc = exit.pc;
    context_.hart.pipeline = exit.pipeline;
    if (exit.kind == Exit::Kind::Before) break;

    if (exit.next == nullptr || exit.next->entry().pc != context_.hart.pc)
      exit.next = find_or_build();
    block = exit.next;
    if (block == nullptr || block->is_slow || stale_ || !may_execute(*block, context_) ||
        context_.engine.budget < block->expected.cycles) {
      break;
    }
    if (block->native != nullptr) translator_->link(exit, *block);
  }
  if (retimer_) {
    retimer_->end_slice();
    stale_ |= retimer_->is_full();
  } else {
    context_.hart.totals.cycles += slice - context_.engine.budget;
    context_.hart.totals.add(context_.engine.slice_events);
  }
  if (!departure.needs_slow_path) return;
  hart_.step();
  context_.pending = {};  // The step leaves it unused if the instruction has been rewritten.
}

Departure Engine::enter(Superblock& block) {
  if (block.native == nullptr && block.runs >= hot_after_ && translator_) {
    if (!translator_->translate(block)) stale_ = true;  // The code arena is full.
    block.runs = hot_after_ + 1;  // This keeps the interpreter from chaining into it.
  }
  return block.native != nullptr ? translator_->run(block)
                                 : interpret(&block, context_, hot_after_);
}

// Single-steps, because superblocks built here would start at addresses that are seldom reused.
void Engine::step_to_deadline() {
  const u64 deadline = hart_.deadline();
  while (!hart_.halted() && hart_.deadline() == deadline &&
         context_.hart.totals.cycles < deadline) {
    if (!hart_.attend()) hart_.step();
  }
}

inline void Engine::drop_stale_code() {
  if (hart_.take_code_fence() && !stale_) {
    stale_ = !std::ranges::all_of(
        blocks_, [this](const auto& entry) { return is_current(*entry.second, hart_); });
  }
  if (stale_) drop_code();
}

void Engine::drop_code() {
  if (Profiler* profiler = context_.profiler) {
    for (const auto& [key, block] : blocks_) profiler->collect(*block);
    profiler->forget_sites();
  }
  context_.hart.history.detach();
  blocks_.clear();
  if (translator_) translator_->clear();
  if (retimer_) retimer_->clear();
  step_count_ = 0;
  stale_ = false;
}

}  // namespace pqvp::core
