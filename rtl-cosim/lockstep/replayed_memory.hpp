#pragma once

#include <array>
#include <deque>
#include <string>

#include "rtl-cosim/lockstep/sides.hpp"

namespace pqvp {

// For a block whose model makes the same transfers as its RTL. The RTL's are performed and logged.
// The model's come later, get the RTL's data and waits, and are only compared.
class ReplayedMemory final : public ModelMemory {
 public:
  explicit ReplayedMemory(Sides& sides) : sides_(sides) {}
  ReplayedMemory(const ReplayedMemory&) = delete;
  ReplayedMemory& operator=(const ReplayedMemory&) = delete;

  void connect(MemoryTarget& memory, AddressRange addresses) override;
  u64 check() override;

  // How many of the RTL's the model has yet to make.
  std::size_t backlog(Access access) const { return logs_[index_of(access)].size(); }
  void check_no_backlog(Access access) const;
  void forget_backlog(Access access) { logs_[index_of(access)].clear(); }

 private:
  struct Transfer {
    u32 address;
    std::optional<u32> wait;
    u32 size;
    std::array<u8, 4> bytes;
  };

  static std::size_t index_of(Access access) { return access == Access::Read ? 0 : 1; }
  std::optional<u32> perform(Access access, u32 address, std::span<u8> data, u64 cycle);
  std::optional<u32> replay(Access access, u32 address, std::span<u8> data, u64 cycle);
  std::string describe_next(Access access) const;

  Sides& sides_;
  MemoryTarget* memory_ = nullptr;
  SidePort<ReplayedMemory> rtl_port_{*this, &ReplayedMemory::perform};
  SidePort<ReplayedMemory> model_port_{*this, &ReplayedMemory::replay};
  // Reads and writes have a log each, since how the two interleave may depend on timing.
  std::array<std::deque<Transfer>, 2> logs_;
};

}  // namespace pqvp
