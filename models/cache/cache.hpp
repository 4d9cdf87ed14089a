#pragma once

#include "models/cache/backing.hpp"
#include "models/cache/tag_store.hpp"

namespace pqvp::cache {

BlockType block_type();
std::unique_ptr<leaks::BlockRules> make_leak_rules(const leaks::Context& context);
void write_stimulus(Sequence& sequence);
void declare_coverage(Covergroup& group, const Settings& settings);

// The loosely-timed model of the compute cache; see docs/reference/blocks/cache.md. Every data
// access passes through it, so it keeps only the tags and leaves the data in RAM.
class Model final : public Block, public OffloadTarget, public MemoryTarget {
 public:
  explicit Model(const Settings& settings);
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;

  OffloadResponse offload(const OffloadRequest& request) override;
  bool decodes(u32 instruction) const override { return operation_of(instruction).has_value(); }
  bool writes_rd(u32 instruction) const override;
  bool ignores_time() const override { return backing_.is_all_direct(); }

  std::optional<u32> transfer(Access access, u32 address, std::span<u8> data, u64 cycle) override;
  bool debug_transfer(Access access, u32 address, std::span<u8> data) override;
  bool is_clocked() const override { return false; }
  DirectWindow* window() override { return &window_; }
  u32 request_permission(Access access, u32 address) override;
  void revoke_permissions() override { tags_.revoke_permissions(); }
  u64 write_back() override { return tags_.write_back(); }

  OffloadTarget* offload_target() override { return this; }
  MemoryTarget* memory_target() override { return this; }
  void connect_memory(MemoryTarget& memory, AddressRange addresses) override;
  std::vector<u32> save_state() const override;
  void load_state(std::span<const u32> state) override;
  Footprint footprint_of_offload(const OffloadRequest& request) override {
    return footprint_of(request, format_, config_, backing_.addresses());
  }
  Counters counters() const override { return activity_.counters(); }
  void list_counters(CounterList& list) const override { activity_.list_counters(list); }
  std::string rejection_reason() const override { return rejection_reason_; }

 private:
  void refresh_window();
  std::optional<u32> transfer_over_link(Access access, u32 address, std::span<u8> data, u64 cycle);
  OffloadResponse execute(Operation operation, const OffloadRequest& request);
  OffloadResponse answer(u32 question);
  OffloadResponse configure(const ArrayFormat& format);
  OffloadResponse reject(std::string reason);

  Config config_;
  Activity activity_;
  TagStore tags_;
  Backing backing_;
  DirectWindow window_;
  ArrayFormat format_;
  std::string rejection_reason_;
};

}  // namespace pqvp::cache
