#pragma once

#include <array>

#include "models/common/block.hpp"
#include "models/devices/register_device.hpp"

namespace pqvp {

struct TrngConfig {
  u64 seed = 1;
  sc_core::sc_time word_time;  // From one word being taken until the next is ready.
  u64 fail_after = kNever;     // The words that it gives before it fails for good.
};

// Stands in for a true random number generator. So that runs repeat, its words are SHAKE256 of the
// seed and its name.
class Trng final : public RegisterDevice {
 public:
  static constexpr u32 kSize = 0x100;

  Trng(const sc_core::sc_module_name& name, const TrngConfig& config);

  // The sequence goes on, as a real source would not repeat itself, and so does a failure.
  void reset() override;
  Counters counters() const { return counters_from(*this); }
  void list_counters(CounterList& list) const;

 private:
  u32 peek(u32 offset) const override;
  void after_read(u32 offset) override;
  void write(u32 /*offset*/, u32 /*value*/) override {}
  u32 status() const;

  TrngConfig config_;
  std::array<u64, 25> sponge_{};
  sc_core::sc_time ready_at_ = config_.word_time;
  u64 words_ = 0;
  u64 status_reads_ = 0;
  u64 empty_reads_ = 0;
};

}  // namespace pqvp
