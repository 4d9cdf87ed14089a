#include <pqvp/encodings/tyrca.h>

#include <utility>

#include "models/common/leaks/block_rules.hpp"
#include "models/tyrca/instructions.hpp"
#include "models/tyrca/tyrca.hpp"

namespace pqvp::leaks {
namespace {

u32 unit_of(const Offload& offload) { return bits(offload.instruction, 14, 12); }
u32 operation_of(const Offload& offload) { return bits(offload.instruction, 31, 25); }

Value masked(Value value, u32 mask) { return {value.word & mask, value.secret & mask}; }

u32 follow_field(u32 operation, Value a, Value b) {
  const auto digit_product = [&](u32 digit) {
    const Value shifted{a.word >> 2 * digit, a.secret >> 2 * digit};
    return static_cast<u32>(of_carryless_product(masked(shifted, 3), masked(b, 0x7f)));
  };
  // Each step clears the bits from `high` to `low`, and leaves those above them.
  const auto reduction = [&](u32 high, u32 low) {
    const u32 cleared = (2U << high) - (1U << low);
    const u32 reached = all_if(((a.secret & cleared) | (b.secret & 0xff)) != 0);
    return (a.secret & 0xffff & ~cleared) | (reached & ((1U << low) - 1));
  };
  switch (operation) {
    case TYRCA_GF_CLMUL0: return digit_product(0);
    case TYRCA_GF_CLMUL1: return digit_product(1);
    case TYRCA_GF_CLMUL2: return digit_product(2);
    case TYRCA_GF_CLMUL3: return digit_product(3);
    case TYRCA_GF_REDUCE_HIGH: return reduction(15, 13);
    case TYRCA_GF_REDUCE_MIDDLE: return reduction(12, 10);
    default: return reduction(9, 8);
  }
}

class TyrcaRules final : public OriginRules {
 public:
  explicit TyrcaRules(const Context& context)
      : findings_(context.findings), shadow_(context.shadow) {}

  bool check_offload(const Offload& offload) override {
    const std::optional<u8> operands = tyrca::operands_read(offload.instruction);
    if (!operands) return false;
    if (shadow_.keeps_writers()) operands_.set(offload.secret_bits_in(*operands), shadow_);
    if (unit_of(offload) == TYRCA_UNIT_KECCAK && operation_of(offload) != TYRCA_KECCAK_PERMUTE) {
      findings_.require_public(offload.a.secret, "Keccak index");
    }
    return true;
  }

  u32 follow_offload(const Offload& offload) override {
    const u32 operation = operation_of(offload);
    switch (unit_of(offload)) {
      case TYRCA_UNIT_RING: return follow_ring(operation, offload.a, offload.b);
      case TYRCA_UNIT_GF: return follow_field(operation, offload.a, offload.b);
      case TYRCA_UNIT_STATE: return follow_state(operation, offload.a.secret, offload.b.secret);
      default: return follow_keccak(operation, offload.a, offload.b.secret);
    }
  }

  std::vector<HeldSecret> held_secrets() const override {
    std::vector<HeldSecret> held = {operands_, t_.as("t"), u_.as("u"), a_high_.as("a_high"),
                                    b_high_.as("b_high")};
    for (const Word& word : keccak_) held.push_back(word.as("keccak"));
    return held;
  }

 private:
  struct Word {
    HeldSecret as(const char* state) const {
      return {state, static_cast<u64>(std::popcount(secret)), writer, origin};
    }

    u32 secret = 0;
    u32 writer = 0;
    Origin origin = kNoOrigin;
  };

  void write(Word& word, u32 secret) const {
    word.secret = secret;
    word.writer = shadow_.writer();
    word.origin = secret != 0 ? shadow_.origin() : kNoOrigin;
  }
  u32 write_both(u32 secret) {
    write(t_, secret);
    write(u_, secret);
    return secret;
  }
  u32 read(const Word& word) const {
    shadow_.add_origin(word.origin);
    return word.secret;
  }

  u32 follow_ring(u32 operation, Value a, Value b) {
    const u32 operands = of_anything(a, b);
    switch (operation) {
      case TYRCA_RING_LOW: return write_both(operands);
      case TYRCA_RING_HIGH:
        if (operands != 0) write_both(operands);
        write(a_high_, a.secret);
        write(b_high_, b.secret);
        return operands;
      case TYRCA_RING_MIDDLE: {
        const u32 product = operands | all_if((read(a_high_) | read(b_high_)) != 0);
        const u32 result = product | read(t_);
        write(t_, product | read(u_));
        return result;
      }
      default: return read(t_);
    }
  }

  u32 follow_keccak(u32 operation, Value index, u32 word) {
    if (operation == TYRCA_KECCAK_PERMUTE) {
      u32 secret = 0;
      Origin last = kNoOrigin;
      for (const Word& each : keccak_) {
        secret |= each.secret;
        if (std::exchange(last, each.origin) != each.origin) shadow_.add_origin(each.origin);
      }
      for (Word& each : keccak_) write(each, all_if(secret != 0));
      return 0;
    }
    if (operation == TYRCA_KECCAK_WRITE) write(keccak_[index.word], word);
    return read(keccak_[index.word]) | all_if(index.secret != 0);
  }

  u32 follow_state(u32 operation, u32 a, u32 b) {
    switch (operation) {
      // A secret state is all zeros too rarely to matter, and a context switch branches on this.
      case TYRCA_STATE_USED: return 0;
      case TYRCA_STATE_WIPE:
        t_ = u_ = a_high_ = b_high_ = {};
        keccak_ = {};
        return 0;
      case TYRCA_STATE_WRITE_TU:
        write(t_, a);
        write(u_, b);
        return 0;
      case TYRCA_STATE_WRITE_AB:
        write(a_high_, a);
        write(b_high_, b);
        return 0;
      case TYRCA_STATE_READ_T: return read(t_);
      case TYRCA_STATE_READ_U: return read(u_);
      case TYRCA_STATE_READ_A: return read(a_high_);
      default: return read(b_high_);
    }
  }

  Reporter& findings_;
  const ShadowMemory& shadow_;
  // The hidden words, as docs/reference/blocks/tyrca.md names them.
  Word t_;
  Word u_;
  Word a_high_;
  Word b_high_;
  std::array<Word, 50> keccak_{};
  HeldSecret operands_{"operands"};  // The RTL keeps those of the last instruction.
};

}  // namespace
}  // namespace pqvp::leaks

namespace pqvp::tyrca {

std::unique_ptr<leaks::BlockRules> make_leak_rules(const leaks::Context& context) {
  return std::make_unique<leaks::TyrcaRules>(context);
}

}  // namespace pqvp::tyrca
