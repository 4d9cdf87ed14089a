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
    : hart_(hart), state_(hart.state()), hot_after_(std::numeric_limits<u32>::max()) {
  if (options.translate && can_translate()) {
    translator_ = std::make_unique<Translator>(state_);
    hot_after_ = options.hot_after;
  }
}

Engine::~Engine() = default;

void Engine::run(u64 pause_at) {
  while (hart_.runs_on(pause_at)) {
    if (hart_.attend()) continue;
    drop_stale_code();
    Superblock* block = hart_.steps_singly() ? nullptr : find_or_build();
    if (block == nullptr) {
      hart_.step();
    } else if (block->precise) {
      hart_.execute(block->steps.front().in);
    } else if (hart_.deadline() - state_.totals.cycles < block->expected.cycles) {
      step_to_deadline();
    } else {
      run_slice(block, pause_at);
    }
  }
}

Superblock* Engine::find_or_build() {
  const u64 key = u64{std::bit_cast<u32>(state_.pipeline)} << 32 | state_.pc;
  if (const auto found = blocks_.find(key); found != blocks_.end()) return found->second.get();

  std::unique_ptr<Superblock> block = build_superblock(hart_);
  if (!block) return nullptr;
  if (!block->precise) prepare_for_interpreter(*block, state_);
  if (!block->precise && state_.profiler != nullptr) state_.profiler->prepare(*block);
  step_count_ += block->steps.size() + 1;
  if (step_count_ > kMaxCachedSteps) stale_ = true;
  return blocks_.emplace(key, std::move(block)).first->second.get();
}

void Engine::run_slice(Superblock* block, u64 pause_at) {
  const u64 to_deadline = hart_.deadline() - state_.totals.cycles;
  const u64 to_pause = std::max<u64>(pause_at - state_.totals.cycles, block->expected.cycles);
  const auto slice = static_cast<i64>(std::min({to_deadline, to_pause, kSliceCycles}));
  state_.budget = slice;
  state_.slice_end = state_.totals.cycles + slice;
  state_.overdraft = static_cast<i64>(std::min(to_deadline - slice, u64{1} << 62));
  state_.slice_events = {};
  if (state_.profiler != nullptr) state_.profiler->begin_slice();

  Departure departure;
  for (;;) {
    departure = enter(*block);
    Exit& exit = *departure.exit;
    if (exit.kind != Exit::Kind::Indirect) state_.pc = exit.pc;
    state_.pipeline = exit.pipeline;
    if (exit.kind == Exit::Kind::Before) break;

    if (exit.next == nullptr || exit.next->entry().pc != state_.pc) exit.next = find_or_build();
    block = exit.next;
    if (block == nullptr || block->precise || stale_ || state_.budget < block->expected.cycles) {
      break;
    }
    if (block->native != nullptr) translator_->link(exit, *block);
  }
  state_.totals.cycles += slice - state_.budget;
  state_.totals.add(state_.slice_events);
  if (departure.needs_precise_path) hart_.step();
  // Even if the instruction has been rewritten meanwhile.
  state_.mapped.has_failed = state_.vector.has_failed = false;
}

Departure Engine::enter(Superblock& block) {
  if (block.native == nullptr && block.runs >= hot_after_ && translator_) {
    if (!translator_->translate(block)) stale_ = true;  // Its memory is full.
    block.runs = hot_after_ + 1;                        // The interpreter no longer runs into it.
  }
  return block.native != nullptr ? translator_->run(block) : interpret(&block, state_, hot_after_);
}

// Builds no superblocks, since they would start at arbitrary places.
void Engine::step_to_deadline() {
  const u64 deadline = hart_.deadline();
  while (!hart_.halted() && hart_.deadline() == deadline && state_.totals.cycles < deadline) {
    if (!hart_.attend()) hart_.step();
  }
}

void Engine::drop_stale_code() {
  if (hart_.take_code_fence() && !stale_) {
    stale_ = !std::ranges::all_of(
        blocks_, [this](const auto& entry) { return is_current(*entry.second, hart_); });
  }
  if (stale_) drop_code();
}

void Engine::drop_code() {
  if (Profiler* profiler = state_.profiler) {
    for (const auto& [key, block] : blocks_) profiler->collect(*block);
    profiler->forget_sites();
  }
  state_.trail.detach();
  blocks_.clear();
  if (translator_) translator_->clear();
  step_count_ = 0;
  stale_ = false;
}

}  // namespace pqvp::core
