#include <pqvp/encodings/mckeycutter.h>

#include "models/common/leaks/block_rules.hpp"
#include "models/mckeycutter/mckeycutter.hpp"

namespace pqvp::leaks {
namespace {

// A job's output is secret if its input is: the run being sorted, or else the seeds. The block
// holds whatever its jobs have read, until a wipe has ended.
class MckeycutterRules final : public OriginRules {
 public:
  explicit MckeycutterRules(const Context& context) : context_(context) {}

  bool check_store(u32 address, Value data) override {
    if (!registers_.contains(address, 1)) return false;
    notice_end_of_wipe();
    context_.findings.require_public(data.secret, "Mckeycutter register");
    return true;
  }

  void follow_store(u32 address, u32 /*size*/, Value data) override {
    if (address != registers_.base + MCKEYCUTTER_REG_COMMAND) return;
    // Starting a job clears the error bit, so if it is set the command was refused.
    if ((read(MCKEYCUTTER_REG_STATUS) & MCKEYCUTTER_STATUS_ERROR) != 0) return;
    is_wiping_ = data.word == MCKEYCUTTER_COMMAND_WIPE;
    sorts_ = data.word == MCKEYCUTTER_COMMAND_SORT;
    source_ = read(MCKEYCUTTER_REG_SOURCE);
    destination_ = read(MCKEYCUTTER_REG_DESTINATION);
    run_bits_ = read(MCKEYCUTTER_REG_RUN_BITS);
    runs_ = {};
  }

  u32 follow_load(u32 address, u32 /*size*/) override {
    if (registers_.contains(address, 1)) notice_end_of_wipe();
    return 0;
  }

  std::vector<HeldSecret> held_secrets() const override {
    if (has_wiped()) return {};
    return {sorter_, key_units_};
  }
  // The memories have no reset, and it may have cut a wipe short.
  void keep_over_reset(const WipingRules& old) override {
    const auto& before = static_cast<const MckeycutterRules&>(old);
    sorter_ = before.sorter_;
    key_units_ = before.key_units_;
  }

 private:
  static constexpr u32 kMaxRuns = MCKEYCUTTER_MAX_WORDS >> MCKEYCUTTER_MIN_RUN_BITS;

  bool has_wiped() const { return is_wiping_ && !context_.block.busy(); }
  void notice_end_of_wipe() {
    if (!has_wiped()) return;
    sorter_.bits = key_units_.bits = 0;
    is_wiping_ = false;
  }

  u32 read(u32 offset) const {
    u32 value = 0;
    context_.read(registers_.base + offset, {reinterpret_cast<u8*>(&value), sizeof value});
    return value;
  }

  void follow_dma(Access access, u32 address, u32 size) override {
    const u32 offset = address - (access == Access::Read ? source_ : destination_);
    const u32 run = sorts_ ? (offset / 4 >> run_bits_) % kMaxRuns : 0;
    if (access == Access::Write) {
      context_.shadow.set_origin(runs_[run]);
      context_.shadow.mark(address, size, runs_[run] != kNoOrigin);
    } else if (const u32 secret = context_.shadow.load(address & ~3U, 4); secret != 0) {
      runs_[run] = context_.shadow.origins().join(runs_[run], context_.shadow.origin());
      (sorts_ ? sorter_ : key_units_).add(static_cast<u64>(std::popcount(secret)), context_.shadow);
    }
  }

  Context context_;
  AddressRange registers_ = context_.block.shape.addresses;
  bool sorts_ = false;
  u32 source_ = 0;
  u32 destination_ = 0;
  u32 run_bits_ = 0;
  std::array<Origin, kMaxRuns> runs_{};  // A public run has none.
  bool is_wiping_ = false;
  HeldSecret sorter_{"sorter"};
  HeldSecret key_units_{"key generator"};
};

}  // namespace
}  // namespace pqvp::leaks

namespace pqvp::mckeycutter {

std::unique_ptr<leaks::BlockRules> make_leak_rules(const leaks::Context& context) {
  return std::make_unique<leaks::MckeycutterRules>(context);
}

}  // namespace pqvp::mckeycutter
