#pragma once

#include <chrono>
#include <optional>

#include "rtl-cosim/harness/rtl_instance.hpp"
#include "rtl-cosim/verify/bench.hpp"

namespace pqvp::verify {

// Some steps of one episode, and how to drive them. With the seed, that is all that a replay needs.
struct Selection {
  u32 episode = 0;
  Drive drive = Drive::Calm;
  u32 stall_seed = 0;
  std::vector<std::size_t> steps;
};

struct Failure {
  std::string message;
  Selection selection;
  std::size_t episode_steps = 0;  // Before shrinking.
  Settings settings;              // As the stimulus has varied them.
  std::vector<std::string> log;
};

struct Report {
  u64 episodes = 0;
  u64 steps = 0;
  u64 cycles = 0;
  u64 compared = 0;
  Coverage coverage;
  std::optional<Failure> failure;
  bool was_interrupted = false;
  std::optional<std::string> wave_failure;
};

// Runs seeded episodes on a bench. Everything throws InputError if the RTL does not fit.
class Verifier {
 public:
  // `is_interrupted` is asked now and then.
  Verifier(Subject subject, u32 seed, std::function<bool()> is_interrupted = {});
  Verifier(const Verifier&) = delete;
  Verifier& operator=(const Verifier&) = delete;

  Drive wildest_drive() const { return bench_->wildest_drive(); }
  u64 default_steps() const { return bench_->default_steps(); }

  // Runs episodes that are driven in one of these ways, up to that many steps or the first failure.
  Report run(u64 steps, const std::set<Drive>& drives);
  // Leaves out steps and stalls for as long as it still fails in the same way, and time allows.
  Failure shrink(Failure failure, std::chrono::duration<double> allowed);
  // Waves, if `waves` is set, are on the bench's cycles.
  Report replay(const Selection& selection, WaveFile* waves = nullptr);

 private:
  struct Abandoned {};

  u32 seed_for(u32 episode, u32 purpose) const;
  Drive drive_of(u32 episode) const;
  Sequence write_episode(u32 episode) const;
  std::optional<Failure> attempt(const Sequence& sequence, const Selection& selection,
                                 Progress& progress, bool logs = false, WaveFile* waves = nullptr);

  Subject subject_;
  u32 seed_;
  std::function<bool()> is_interrupted_;
  std::chrono::steady_clock::time_point deadline_ = std::chrono::steady_clock::time_point::max();
  // It is never clocked, and only tells which ports the RTL has.
  mutable RtlInstance ports_;
  std::unique_ptr<Bench> bench_;
};

}  // namespace pqvp::verify
