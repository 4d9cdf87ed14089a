#pragma once

#include <optional>
#include <set>
#include <vector>

#include "models/common/zeroed_array.hpp"
#include "rtl-cosim/lockstep/sides.hpp"

namespace pqvp {

// For a cache, whose model makes other transfers than its RTL: the model has a copy of the memory.
// The lines that the RTL computes or writes back are compared with it at once, and all that it has
// touched at the end.
class MirroredMemory final : public ModelMemory, private MemoryTarget {
 public:
  explicit MirroredMemory(Sides& sides) : sides_(sides) {}

  void connect(MemoryTarget& memory, AddressRange addresses) override;
  void prepare() override;
  u64 check() override;
  // These lines stay in the cache, whose copy would hide a wrong one in memory.
  u64 check_written_back() override { return check_against(*memory_); }
  void forget() override { is_stale_ = true; }
  void finish() override;

 private:
  // The RTL's port.
  std::optional<u32> transfer(Access access, u32 address, std::span<u8> data, u64 cycle) override;
  bool debug_transfer(Access access, u32 address, std::span<u8> data) override;
  DirectWindow* window() override { return memory_->window(); }

  void note_page_of(u32 address);
  u64 check_against(MemoryTarget& actual);
  void compare(std::string_view what, MemoryTarget& actual, u32 address, u32 size);

  Sides& sides_;
  MemoryTarget* memory_ = nullptr;
  std::optional<ZeroedArray<u8>> storage_;
  PlainMemory copy_;
  bool is_stale_ = true;
  u32 line_bytes_ = 0;
  AddressRange computed_;  // By the instruction in hand.
  std::vector<u32> written_lines_;
  std::set<u32> touched_pages_;
  u32 last_page_ = ~0U;
  u64 waited_ = 0;
  std::vector<u8> actual_bytes_;
};

}  // namespace pqvp
