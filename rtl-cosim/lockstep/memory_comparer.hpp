#pragma once

#include <deque>
#include <vector>

#include "rtl-cosim/lockstep/sides.hpp"

namespace pqvp {

// Lockstep on the memory link, at the block's target end: its registers, its memory or a cache.
class MemoryComparer final : public MemoryTarget {
 public:
  // `jobs` is null unless the block has its own time.
  MemoryComparer(Sides& sides, ModelMemory& memory, TimeComparer* jobs);
  MemoryComparer(const MemoryComparer&) = delete;
  MemoryComparer& operator=(const MemoryComparer&) = delete;

  std::optional<u32> transfer(Access access, u32 address, std::span<u8> data, u64 cycle) override;
  bool debug_transfer(Access access, u32 address, std::span<u8> data) override;
  bool is_clocked() const override { return rtl_.is_clocked(); }
  DirectWindow* window() override;
  u64 write_back() override;

  // Once both sides have finished.
  void check_nothing_is_left();

 private:
  struct Result {
    u32 address;
    std::vector<u8> bytes;
    std::optional<Mismatch::Origin> origin;
  };

  void compare_results();
  std::optional<u32> transfer_to_model(Access access, u32 address, std::span<u8> data, u64 cycle);
  void compare_outcomes(u32 address, std::optional<u32> rtl, std::optional<u32> model) const;

  Sides& sides_;
  ModelMemory& memory_;
  TimeComparer* jobs_;
  MemoryTarget& rtl_ = *sides_.rtl->memory_target();
  MemoryTarget& model_ = *sides_.model->memory_target();
  u64 free_from_ = 0;  // The cycle after the last grant.
  std::deque<Result> rtl_results_;
  std::deque<Result> model_results_;
};

}  // namespace pqvp
