#pragma once

#include <unordered_map>

#include "models/core/hart/hart_state.hpp"
#include "models/core/hart/observer.hpp"

namespace pqvp::core {

struct Superblock;

// How often each instruction has run, and each branch was taken. It needs no costs, so unlike the
// profiler it asks nothing of the engines but the counts of their exits. An instruction that raises
// an exception has run too.
class ExecutionCounts final : public Observer {
 public:
  struct Count {
    u64 runs = 0;
    u64 taken = 0;  // Only for a conditional branch.
    bool operator==(const Count&) const = default;
  };

  explicit ExecutionCounts(const HartState& hart) : hart_(hart) {}

  // These two are complete once the engine has dropped its superblocks.
  const std::unordered_map<u32, Count>& by_address() const { return by_address_; }
  Count at(u32 pc) const;

  // Call it on each superblock that is about to be dropped.
  void collect(const Superblock& block);
  // For an instruction that has just run that many times, and changed no operand of a branch.
  void add(const Instruction& in, u32 pc, u64 times);

  void retired(const Instruction& in, u32 pc) override { add(in, pc, 1); }
  void trapped(const Trap& trap) override;

 private:
  const HartState& hart_;
  std::unordered_map<u32, Count> by_address_;
};

}  // namespace pqvp::core
