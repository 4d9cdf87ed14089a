#pragma once

#include "models/cache/command.hpp"
#include "models/cache/tag_store.hpp"

namespace pqvp::cache {

BlockType block_type();

// The loosely-timed model of the compute cache; see docs/cache.md. Every data access passes it, so
// it can keep tags alone and leave the data in RAM.
class Model final : public Block, public OffloadTarget, public DataCache {
 public:
  explicit Model(const Settings& settings);

  OffloadResponse offload(const OffloadRequest& request) override;

  void attach(RamView ram) override { ram_ = ram; }
  u32 line_bytes() const override { return config_.line_size; }
  const u64& refills() const override { return activity_.refills(); }
  u32 transfer(Access access, u32 address, std::span<u8> data) override;
  void debug_transfer(Access access, u32 address, std::span<u8> data) override;
  void publish() override {}
  u64 write_back() override { return tags_.write_back(); }
  TagFilter* tag_filter() override { return &tags_; }

  OffloadTarget* offload_target() override { return this; }
  DataCache* data_cache() override { return this; }
  std::vector<u32> save_state() const override;
  void load_state(std::span<const u32> state) override;
  Counters counters() const override { return activity_.counters(); }
  std::string rejection_reason() const override { return rejection_reason_; }

 private:
  OffloadResponse execute(Operation operation, const OffloadRequest& request);
  OffloadResponse answer(u32 question);
  OffloadResponse configure(const ArrayFormat& format);
  OffloadResponse reject(std::string reason);

  Config config_;
  Activity activity_;
  TagStore tags_;
  RamView ram_;
  ArrayFormat format_;
  std::string rejection_reason_;
};

}  // namespace pqvp::cache
