#pragma once

#include "models/common/block.hpp"
#include "models/vector/activity.hpp"
#include "models/vector/memory_port.hpp"

namespace pqvp::vector {

BlockType block_type();
std::unique_ptr<leaks::BlockRules> make_leak_rules(const leaks::Context& context);
void write_stimulus(Sequence& sequence);
void declare_coverage(Covergroup& group, const Settings& settings);

class Model final : public Block, private OffloadTarget {
 public:
  explicit Model(const Settings& settings);

  OffloadTarget* offload_target() override { return this; }
  void connect_memory(MemoryTarget& memory, AddressRange addresses) override {
    memory_.connect(memory, addresses);
  }
  std::vector<u32> save_state() const override;
  void load_state(std::span<const u32> state) override;
  Counters counters() const override { return activity_.counters(); }
  void list_counters(CounterList& list) const override { activity_.list_counters(list); }
  std::string rejection_reason() const override { return std::string(rejection_reason_); }
  const State& state() const { return state_; }

 private:
  struct KnownPlan {
    u32 instruction = 0;  // Marks an empty entry, since no vector instruction is zero.
    u32 vtype = 0;
    Plan plan;
  };

  OffloadResponse offload(const OffloadRequest& request) override;
  OffloadResponse offload_like(const OffloadRequest& request, const OffloadResponse& rtl,
                               const std::function<std::vector<u32>()>& rtl_state) override;
  bool writes_rd(u32 instruction) const override { return writes_scalar(instruction); }
  bool ignores_time() const override { return true; }
  bool is_vector_unit() const override { return true; }

  OffloadResponse execute(const OffloadRequest& request);
  OffloadResponse access_csr(const OffloadRequest& request);
  u32 wanted_length(const OffloadRequest& request) const;
  OffloadResponse configure(const OffloadRequest& request);
  OffloadResponse compute(const Plan& plan, const OffloadRequest& request);
  OffloadResponse reject(std::string_view reason);
  const Plan& plan_for(u32 instruction);
  u64 cycles_of(const Plan& plan) const;
  u32 read_csr(u32 number) const;
  void write_csr(u32 number, u32 value);

  State state_;
  int step_shift_;
  u32 offload_cycles_;
  Activity activity_;
  MemoryPort memory_;
  std::vector<KnownPlan> plans_;
  std::string_view rejection_reason_;
  bool has_met_rtl_ = false;
};

}  // namespace pqvp::vector
