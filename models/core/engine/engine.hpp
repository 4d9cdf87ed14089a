#pragma once

#include <memory>
#include <unordered_map>

#include "models/core/engine/retimer.hpp"
#include "models/core/engine_options.hpp"

namespace pqvp::core {

class Translator;

// Runs a hart at speed: finds or builds the superblock at the program counter, and hands it to the
// interpreter or, once it is hot, to the translator.
class Engine final : public Executor {
 public:
  Engine(Hart& hart, const EngineOptions& options);
  ~Engine() override;

  void run(u64 pause_at) override;

  // Drops all superblocks before the next one runs, because a window, a coprocessor or a guard has
  // changed.
  void invalidate() { stale_ = true; }
  // Drops them now, which also passes their counts to the profiler. Call it only between runs.
  void drop_code();

 private:
  bool must_step_singly();
  Superblock* find_or_build();
  void run_slice(Superblock* block, u64 pause_at);
  Departure enter(Superblock& block);
  void step_to_deadline();
  void drop_stale_code();

  Hart& hart_;
  Context& context_;
  std::unique_ptr<Translator> translator_;
  std::optional<Retimer> retimer_;
  u32 hot_after_;
  // Keyed by the address and the pipeline's state.
  std::unordered_map<u64, std::unique_ptr<Superblock>> blocks_;
  std::size_t step_count_ = 0;
  bool stale_ = false;
};

}  // namespace pqvp::core
