#pragma once

#include <optional>
#include <string>
#include <vector>

#include "models/common/zeroed_array.hpp"
#include "rtl-cosim/lockstep/rtl_data_cache.hpp"

namespace pqvp {

// Lockstep on the memory link. Only the RTL touches the platform's RAM; the model has a shadow.
class MemoryLockstep final : public DataCache {
 public:
  MemoryLockstep(std::string block, RtlDataCache& rtl, DataCache& model, bool compares_cycles);
  MemoryLockstep(const MemoryLockstep&) = delete;
  MemoryLockstep& operator=(const MemoryLockstep&) = delete;

  void attach(RamView ram) override;
  u32 line_bytes() const override { return rtl_.line_bytes(); }
  const u64& refills() const override { return rtl_.refills(); }
  u32 transfer(Access access, u32 address, std::span<u8> data) override;
  void debug_transfer(Access access, u32 address, std::span<u8> data) override;
  void publish() override;
  u64 write_back() override;

  // Only once both sides have ended a transaction: within one, a line may leave half computed.
  void compare_written_lines();
  void compare_resident_lines();
  // RAM has been written past this link, while another filling had the slot.
  void refresh_shadow();
  u64 compared() const { return compared_; }

 private:
  void compare_line(std::string_view what, u32 address);

  std::string block_;
  RtlDataCache& rtl_;
  DataCache& model_;
  bool compares_cycles_;
  RamView ram_;
  std::optional<ZeroedArray<u8>> shadow_;
  std::vector<u32> written_lines_;
  std::vector<u8> rtl_bytes_;
  std::vector<u8> model_bytes_;
  u64 compared_ = 0;
};

}  // namespace pqvp
