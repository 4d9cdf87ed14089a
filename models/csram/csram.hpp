#pragma once

#include "models/common/block.hpp"
#include "models/csram/activity.hpp"
#include "models/csram/schedule.hpp"

namespace pqvp::csram {

BlockType block_type();
std::unique_ptr<leaks::BlockRules> make_leak_rules(const leaks::Context& context);
void write_stimulus(Sequence& sequence);
void declare_coverage(Covergroup& group, const Settings& settings);

// The C-SRAM's model. It computes each result at once, and tracks only the pipeline's timing.
class Model final : public Block, private MemoryTarget {
 public:
  explicit Model(const Settings& settings);
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;

  MemoryTarget* memory_target() override { return this; }
  std::vector<u32> save_state() const override;
  void load_state(std::span<const u32> state) override;
  Footprint footprint_of_store(u32 address, u32 word) override;
  Counters counters() const override { return counters_from(*this); }
  void list_counters(CounterList& list) const override { activity_.list_counters(list, window_); }
  void finish() override { drain(); }
  std::string rejection_reason() const override { return activity_.error_message(); }

 private:
  std::optional<u32> transfer(Access access, u32 address, std::span<u8> data, u64 cycle) override;
  bool debug_transfer(Access access, u32 address, std::span<u8> data) override;
  DirectWindow* window() override { return &window_; }

  // Returns the cycle of the grant.
  u64 execute(const Instruction& in, u32 word, u64 cycle);
  void drain();

  std::vector<Line> lines_;
  DirectWindow window_;
  Schedule schedule_;
  Activity activity_;
};

}  // namespace pqvp::csram
