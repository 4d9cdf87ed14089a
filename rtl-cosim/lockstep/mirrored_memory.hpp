#pragma once

#include <optional>
#include <set>
#include <vector>

#include "models/common/zeroed_array.hpp"
#include "rtl-cosim/lockstep/sides.hpp"

namespace pqvp {

// For a cache, whose model makes other transfers than its RTL: the model has a copy of the memory.
// A page is copied before either side first touches it. The lines that the RTL computes or writes
// back are compared with the copy at once, and all those pages at the end.
class MirroredMemory final : public ModelMemory, private MemoryTarget {
 public:
  explicit MirroredMemory(Sides& sides) : sides_(sides) {}

  void connect(MemoryTarget& memory, AddressRange addresses) override;
  void prepare(AddressRange addresses) override;
  u64 check() override;
  // These lines stay in the cache, whose copy would hide a wrong one in memory.
  u64 check_written_back() override { return check_against(*memory_); }
  void forget() override;
  void finish() override;

 private:
  // The model's port, on which it announces the operands of its instructions.
  struct Copy final : PlainMemory {
    Copy(MirroredMemory& mirror, RamView memory) : PlainMemory(memory), owner(mirror) {}
    u32 request_permission(Access /*access*/, u32 address) override {
      owner.prepare({address, 1});
      return 0;
    }
    MirroredMemory& owner;
  };

  // The RTL's port.
  std::optional<u32> transfer(Access access, u32 address, std::span<u8> data, u64 cycle) override;
  bool debug_transfer(Access access, u32 address, std::span<u8> data) override;
  DirectWindow* window() override { return memory_->window(); }

  void copy_page(u32 page);
  u64 check_against(MemoryTarget& actual);
  void compare(std::string_view what, MemoryTarget& actual, u32 address, u32 size);

  Sides& sides_;
  MemoryTarget* memory_ = nullptr;
  std::optional<ZeroedArray<u8>> storage_;
  RamView copy_;
  std::optional<Copy> model_port_;
  u32 line_bytes_ = 0;
  AddressRange computed_;  // By the instruction in hand.
  std::vector<u32> written_lines_;
  std::set<u32> touched_pages_;
  u32 last_page_ = ~0U;
  u64 waited_ = 0;
  std::vector<u8> actual_bytes_;
};

}  // namespace pqvp
