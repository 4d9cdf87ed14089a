#pragma once

#include <vector>

#include "models/core/engine/superblock.hpp"
#include "models/core/profile/profile.hpp"

namespace pqvp::core {

// Fills a profile as the hart and the engines run. A superblock only counts how it is left, which
// gives the static costs of its instructions; stalls, calls and returns come here as they happen.
class Profiler {
 public:
  Profiler(const Context& context, Profile profile)
      : context_(context), profile_(std::move(profile)) {}

  // Call these before and after each step of the slow path.
  void begin_step();
  void end_step(u32 pc);
  void jumped(const Instruction& in, u32 pc);
  void trapped(u32 pc);
  void was_reset() { profile_.end_all_calls(now()); }

  void prepare(Superblock& block);
  void begin_slice() { skip_misses(); }
  void note_stall(u32 pc, u32 stall);
  // A callout, which returns `target`. The superblock's expected events must be counted already.
  static u32 note_jump(u32 target, u32 site, Context& context);
  // Before dropping superblocks, call collect() on each, and then forget_sites().
  void collect(const Superblock& block);
  void forget_sites() { sites_.clear(); }

  // For what only others can see, such as a task switch, with the total cost so far.
  Profile& profile() { return profile_; }
  Cost now() const;

  const Profile& finish();

 private:
  struct EngineSite {
    Profile::Site site;
    // The costs after the jump, which the superblock has already charged on entry.
    i64 cycles_to_come;
    u16 instructions_to_come;
  };

  void skip_misses();
  u64 take_misses();

  const Context& context_;
  Profile profile_;
  std::vector<EngineSite> sites_;
  Cost step_start_;
  const u64* refills_ = nullptr;
  u64 refills_seen_ = 0;
  u64 misses_ = 0;
};

}  // namespace pqvp::core
