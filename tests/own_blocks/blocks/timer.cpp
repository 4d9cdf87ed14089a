// The model of timer.sv.
#include "models/plugin/plugin.hpp"

using namespace pqvp;

namespace {

class Timer final : public Peripheral {
 public:
  using Peripheral::Peripheral;

  bool interrupt() const override { return is_due_; }

 private:
  // The RTL sees three address bits, so its two registers repeat through its addresses.
  std::optional<u32> read(u32 offset) const override {
    return offset % 8 == 0 ? static_cast<u32>(now() + 1) : 0;
  }

  bool write(u32 offset, u32 value, u32 /*mask*/) override {
    if (offset % 8 != 4) throw std::runtime_error("the count is read-only");
    cancel_events();
    is_due_ = false;
    if (value != 0) after(u64{value} + 2, [this] { is_due_ = true; });
    return true;
  }

  bool is_due_ = false;
};

}  // namespace

BlockType pqvp_block_type() {
  return {.make_model = make<Timer>,
          .unchecked_bits = [](u32 offset) { return offset % 8 == 0 ? ~0U : 0; }};
}
