#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "rtl-cosim/lockstep/sides.hpp"

namespace pqvp {

// For a user's RTL, which may move its data in any order and in any pieces. Its transfers are
// performed, and the model's are not. Once both sides are at rest, they must have left the same
// bytes in memory.
class UnorderedMemory final : public ModelMemory {
 public:
  explicit UnorderedMemory(Sides& sides) : sides_(sides) {}
  UnorderedMemory(const UnorderedMemory&) = delete;
  UnorderedMemory& operator=(const UnorderedMemory&) = delete;

  void connect(MemoryTarget& memory, AddressRange addresses) override;
  u64 check() override;
  void forget() override;

  // The cycles that the RTL has waited since the last check. The model never waits.
  u64 waited() const { return waited_; }

 private:
  struct Difference {
    u8 rtl;
    u8 model;
  };

  std::optional<u32> perform(Access access, u32 address, std::span<u8> data, u64 cycle);
  std::optional<u32> imitate(Access access, u32 address, std::span<u8> data, u64 cycle);
  void note_write(u32 address, u8 before, u8 Difference::* side, u8 value);

  Sides& sides_;
  MemoryTarget* memory_ = nullptr;
  SidePort<UnorderedMemory> rtl_port_{*this, &UnorderedMemory::perform};
  SidePort<UnorderedMemory> model_port_{*this, &UnorderedMemory::imitate};
  std::map<u32, Difference> differences_;
  // What the RTL has read and the model not yet, since firmware may change it in between.
  std::unordered_map<u32, u8> read_;
  std::set<std::pair<Access, u32>> failed_words_;
  u64 waited_ = 0;
};

}  // namespace pqvp
