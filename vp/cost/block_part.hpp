#pragma once

#include "vp/cost/chip.hpp"

namespace pqvp::cost {

inline constexpr double kPico = 1e-12;

// Words of 32 bits, in terms of counters.
struct Traffic {
  Linear reads;
  Linear writes;
  Linear fetches;
};

// Adds `count` macros to a part's area and leakage, and these accesses to its energy.
void add_macros(Part& part, const Sram& macro, double count, const Linear& reads,
                const Linear& writes);

// One block of a platform, with what a technology says of it. All of it may throw InputError.
class BlockCost {
 public:
  BlockCost(const Technology& technology, const Section& section);

  // What it asks of the memories, if that is known. A cache has `served` the other blocks.
  std::optional<Traffic> traffic(const Traffic& served) const;
  Part part(const std::optional<Traffic>& served) const;

 private:
  void complete_settings(bool has_parameters);
  Linear count(const Expression& expression, const Traffic& served) const;
  void add_memories(Part& part, const Traffic& served) const;

  const Technology& technology_;
  const Section& section_;
  Values settings_;
  const BlockFigures* figures_ = nullptr;
  std::string lack_;  // Why they cannot serve.
};

}  // namespace pqvp::cost
