#pragma once

#include <filesystem>
#include <memory>

#include "models/common/block_type.hpp"
#include "models/verification/coverage.hpp"
#include "models/verification/sequence.hpp"
#include "rtl-cosim/harness/options.hpp"

namespace pqvp::verify {

// How the ports are driven. Each way does all that the one before it does.
enum class Drive : u8 { Calm, Stalls, BackToBack, Batches };
inline constexpr std::string_view kDriveNames[] = {"calm", "stalls", "back-to-back", "batches"};

// The block to verify.
struct Subject {
  const BlockType* type = nullptr;  // Null for the core.
  Settings settings;
  std::set<std::string, std::less<>> chosen;  // The settings that a stimulus may not vary.
  std::filesystem::path plugin;
  CosimOptions options;
};

// One run of an episode's steps, or of some of them.
struct Trial {
  const Sequence& sequence;
  std::span<const std::size_t> steps;  // Indices into the sequence.
  Drive drive = Drive::Calm;
  u32 memory_seed = 0;
  CosimOptions options;
  // Called now and then. It throws to abandon the trial.
  std::function<void()> poll;
  // If set, it gets a line for each thing that is done, with its operands and its outcome.
  std::vector<std::string>* log = nullptr;
};

// What a trial has done, even one that has failed.
struct Progress {
  std::size_t steps = 0;  // Begun.
  u64 cycles = 0;         // Waves go by this.
  u64 compared = 0;
  Coverage coverage;
};

// Puts a block in lockstep on its own, with a memory but no platform.
class Bench {
 public:
  virtual ~Bench() = default;

  virtual Drive wildest_drive() const = 0;
  virtual u64 default_steps() const = 0;
  virtual void write_stimulus(Sequence& sequence) const = 0;
  // Starts from reset. Throws Mismatch or BusFault for a failure.
  virtual void run(const Trial& trial, Progress& progress) const = 0;
};

std::unique_ptr<Bench> make_block_bench(const Subject& subject);
std::unique_ptr<Bench> make_core_bench(const Subject& subject);

}  // namespace pqvp::verify
