#pragma once

#include <array>

#include "models/common/block.hpp"
#include "models/tyrca/instructions.hpp"

namespace pqvp::tyrca {

BlockType block_type();
std::unique_ptr<leaks::BlockRules> make_leak_rules(const leaks::Context& context);
void write_stimulus(Sequence& sequence);
void declare_coverage(Covergroup& group, const Settings& settings);

// The loosely-timed model of TYRCA; see docs/reference/blocks/tyrca.md.
class Model final : public Block, public OffloadTarget {
 public:
  explicit Model(const Settings& settings);

  OffloadResponse offload(const OffloadRequest& request) override;
  bool decodes(u32 instruction) const override;
  bool writes_rd(u32 instruction) const override;
  bool ignores_time() const override { return true; }

  OffloadTarget* offload_target() override { return this; }
  std::vector<u32> save_state() const override;
  void load_state(std::span<const u32> state) override;
  Counters counters() const override { return activity_.counters(); }
  void list_counters(CounterList& list) const override { activity_.list_counters(list); }

 private:
  OffloadResponse execute(const OffloadRequest& request);
  OffloadResponse ring(u32 operation, u32 a, u32 b);
  OffloadResponse keccak(u32 operation, u32 index, u32 word);
  OffloadResponse state(u32 operation, u32 a, u32 b);

  u32 offload_cycles_;
  u64 permute_cycles_;
  u32 t_ = 0;
  u32 u_ = 0;
  u32 a_high_ = 0;
  u32 b_high_ = 0;
  std::array<u32, 50> keccak_words_{};
  Activity activity_;
};

}  // namespace pqvp::tyrca
