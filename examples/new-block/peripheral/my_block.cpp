// The model of my_block. Its registers are described in my_block.h.
#include "models/plugin/plugin.hpp"

using namespace pqvp;

namespace {

enum Register : u8 { kA = 0x0, kB = 0x4, kStatus = 0x8, kResult = 0xc };
constexpr u32 kBusy = 1;
constexpr u32 kDone = 2;
// One for the write, and one for each bit of B.
constexpr u64 kJobCycles = 1 + 16;

class Model final : public Peripheral {
 public:
  explicit Model(const Settings& settings)
      : Peripheral(settings), modulus_(settings.at("modulus")) {
    keep("a", a_);
    keep("done", done_);
    keep("result", result_);
  }

  bool interrupt() const override { return done_ != 0; }

 private:
  std::optional<u32> read(u32 offset) const override {
    switch (offset) {
      case kA: return a_;
      case kB: return 0;
      case kStatus: return (busy() ? kBusy : 0) | (done_ != 0 ? kDone : 0);
      case kResult: return result_;
      default: return std::nullopt;
    }
  }

  bool write(u32 offset, u32 value, u32 mask) override {
    if (offset >= kResult || mask != ~0U || (busy() && offset != kStatus)) return false;
    if (offset == kA) a_ = bits(value, 15, 0);
    if (offset == kStatus && (value & kDone) != 0) done_ = 0;
    if (offset != kB) return true;
    after(kJobCycles, [this, value] {
      result_ = static_cast<u32>(u64{a_} * bits(value, 15, 0) % modulus_);
      done_ = 1;
      ++jobs_;
    });
    return true;
  }

  u64 modulus_;
  u32 a_ = 0;
  u32 done_ = 0;
  u32 result_ = 0;
  u64& jobs_ = counter("jobs");
};

}  // namespace

BlockType pqvp_block_type() {
  return {.summary = "Products modulo a number",
          .settings = {{.key = "modulus",
                        .initial = 3329,
                        .min = 2,
                        .max = 65535,
                        .help = "The modulus",
                        .parameter = "Modulus"}},
          .make_model = make<Model>};
}
