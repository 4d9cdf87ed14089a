// The model of gatherer.sv, with leak rules.
#include "models/plugin/plugin.hpp"

using namespace pqvp;

namespace {

class Gatherer final : public Coprocessor {
 public:
  using Coprocessor::Coprocessor;

 private:
  OffloadResponse execute(u32 instruction, u32 rs1, u32 /*rs2*/, u32 rs3) override {
    if (bits(instruction, 12, 12) == 0) return result(rs3, 1 + rs1);
    u32 word = 0;
    if (!read_memory(rs1, std::span(&word, 1))) throw std::runtime_error("its load has a fault");
    return result(word + rs3, 2);
  }
};

class Rules final : public leaks::WipingRules {
 public:
  explicit Rules(const leaks::Context& context)
      : findings_(context.findings), shadow_(context.shadow) {}

  bool check_offload(const leaks::Offload& offload) override {
    if (bits(offload.instruction, 6, 0) != 0x5b) return false;
    findings_.require_public(offload.a.secret, "gatherer's delay or address");
    loaded_secret_ = 0;
    return true;
  }
  void follow_dma(Access /*access*/, u32 address, u32 size) override {
    loaded_secret_ = shadow_.load(address, size);
    word_.set(shadow_.count(address, size), shadow_.writer());
  }
  u32 follow_offload(const leaks::Offload& /*offload*/) override {
    return leaks::all_if(loaded_secret_ != 0);
  }
  std::vector<leaks::HeldSecret> held_secrets() const override { return {word_}; }

 private:
  leaks::Reporter& findings_;
  const leaks::ShadowMemory& shadow_;
  u32 loaded_secret_ = 0;
  leaks::HeldSecret word_{"word"};
};

}  // namespace

BlockType pqvp_block_type() {
  return {.settings = {{.key = "unused", .max = 1}},
          .make_model = make<Gatherer>,
          .make_leak_rules = [](const leaks::Context& context) {
            return std::make_unique<Rules>(context);
          }};
}
