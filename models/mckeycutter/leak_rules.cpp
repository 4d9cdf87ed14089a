#include <pqvp/encodings/mckeycutter.h>

#include <bitset>

#include "models/common/leaks/block_rules.hpp"
#include "models/mckeycutter/mckeycutter.hpp"

namespace pqvp::leaks {
namespace {

// A job's output is secret if its input is: the run being sorted, or else the seeds.
class MckeycutterRules final : public BlockRules {
 public:
  explicit MckeycutterRules(const Context& context) : context_(context) {}

  bool check_store(u32 address, Value data) override {
    if (!registers_.contains(address, 1)) return false;
    context_.findings.require_public(data.secret, "Mckeycutter register");
    return true;
  }

  void follow_store(u32 address, u32 /*size*/, Value data) override {
    if (address != registers_.base + MCKEYCUTTER_REG_COMMAND) return;
    // Starting a job clears the error bit, so if it is set the command was refused.
    if ((read(MCKEYCUTTER_REG_STATUS) & MCKEYCUTTER_STATUS_ERROR) != 0) return;
    sorts_ = data.word == MCKEYCUTTER_COMMAND_SORT;
    source_ = read(MCKEYCUTTER_REG_SOURCE);
    destination_ = read(MCKEYCUTTER_REG_DESTINATION);
    run_bits_ = read(MCKEYCUTTER_REG_RUN_BITS);
    secret_runs_.reset();
  }

 private:
  static constexpr u32 kMaxRuns = MCKEYCUTTER_MAX_WORDS >> MCKEYCUTTER_MIN_RUN_BITS;

  u32 read(u32 offset) const {
    u32 value = 0;
    context_.read(registers_.base + offset, {reinterpret_cast<u8*>(&value), sizeof value});
    return value;
  }

  void follow_dma(Access access, u32 address, u32 size) override {
    const u32 offset = address - (access == Access::Read ? source_ : destination_);
    const u32 run = sorts_ ? (offset / 4 >> run_bits_) % kMaxRuns : 0;
    if (access == Access::Write) {
      context_.shadow.mark(address, size, secret_runs_[run]);
    } else if (context_.shadow.load(address & ~3U, 4) != 0) {
      secret_runs_.set(run);
    }
  }

  Context context_;
  AddressRange registers_ = context_.block.shape.addresses;
  bool sorts_ = false;
  u32 source_ = 0;
  u32 destination_ = 0;
  u32 run_bits_ = 0;
  std::bitset<kMaxRuns> secret_runs_;
};

}  // namespace
}  // namespace pqvp::leaks

namespace pqvp::mckeycutter {

std::unique_ptr<leaks::BlockRules> make_leak_rules(const leaks::Context& context) {
  return std::make_unique<leaks::MckeycutterRules>(context);
}

}  // namespace pqvp::mckeycutter
