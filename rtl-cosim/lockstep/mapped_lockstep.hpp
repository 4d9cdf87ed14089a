#pragma once

#include <deque>
#include <string>
#include <vector>

#include "models/common/block.hpp"
#include "rtl-cosim/lockstep/worker_lockstep.hpp"

namespace pqvp {

// Lockstep on the link of a block with addresses of its own.
class MappedLockstep final : public MappedTarget {
 public:
  // `worker` is null unless the block works by itself.
  MappedLockstep(std::string block, Block& rtl, Block& model, bool compares_cycles,
                 WorkerLockstep* worker);
  MappedLockstep(const MappedLockstep&) = delete;
  MappedLockstep& operator=(const MappedLockstep&) = delete;

  std::optional<u32> transfer(Access access, u32 address, std::span<u8> data, u64 cycle) override;
  bool debug_transfer(Access access, u32 address, std::span<u8> data) override;

  // Once both sides have finished.
  void check_nothing_is_left();
  u64 compared() const { return compared_; }

 private:
  struct Result {
    u32 address;
    std::vector<u8> bytes;
  };

  void compare_results();

  std::string block_;
  Block& rtl_;
  Block& model_;
  bool compares_cycles_;
  WorkerLockstep* worker_;
  std::deque<Result> rtl_results_;
  std::deque<Result> model_results_;
  std::vector<u8> model_bytes_;
  u64 compared_ = 0;
};

}  // namespace pqvp
