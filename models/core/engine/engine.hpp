#pragma once

#include "models/core/engine/code_cache.hpp"
#include "models/core/engine/retimer.hpp"

namespace pqvp::core {

// Runs a hart at speed: finds or builds the superblock at the program counter, and hands it to the
// interpreter or, once it is hot, to the translator.
class Engine final : public Executor {
 public:
  Engine(Hart& hart, const EngineOptions& options);

  void run(u64 pause_at) override;

  // Drops all superblocks before the next one runs, because code or a guard may have changed.
  void invalidate() { is_stale_ = is_rewired_ = true; }
  // Says that a window, a coprocessor or the keeping of history has changed.
  void rewire() { is_rewired_ = true; }
  // Drops them now, which also hands over their exits' counts. Call it only between runs.
  void drop_code();

  const EngineCounts& counts() const { return code_.counts(); }

 private:
  bool must_step_singly();
  void update_code();
  i64 cycles_to_deadline() const;
  void run_slice(Superblock* block, u64 pause_at);
  void begin_slice(const Superblock& first, u64 pause_at);
  void end_slice();
  Superblock* successor_of(const Departure& departure);
  Departure enter(Superblock& block, const Exit* source);
  void step_to_deadline();

  Hart& hart_;
  Context& context_;
  CodeCache code_;
  std::optional<Retimer> retimer_;
  u32 translate_after_;
  u32 hot_after_ = 0;  // The same, or never.
  u32 overlap_ = 0;    // The cycles by which a superblock may exceed its worst case.
  bool is_stale_ = false;
  bool is_rewired_ = true;
};

}  // namespace pqvp::core
