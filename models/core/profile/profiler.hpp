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

  // Around anything that the slow path does.
  void begin_step();
  void end_step(u32 pc);
  void jumped(const Instruction& in, u32 pc);
  void trapped(u32 pc);

  void prepare(Superblock& block);
  void begin_slice() { skip_misses(); }
  // These have the form that translated code calls. The first returns `stall`. For the second,
  // `engine.budget_at_request` is the budget, and the superblock's expected events are counted.
  static u32 note_stall(u32 stall, u32 pc, Context& context);
  static u32 note_jump(u32 target, u32 site, Context& context);
  // Before superblocks are dropped: each of them, and then the sites.
  void collect(const Superblock& block);
  void forget_sites() { sites_.clear(); }

  const Profile& finish();

 private:
  struct EngineSite {
    Profile::Site site;
    // What the superblock has paid for beyond the jump.
    i64 cycles_to_come;
    u16 instructions_to_come;
  };

  Cost now() const;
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
