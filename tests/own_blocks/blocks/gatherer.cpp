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
    read_memory(rs1, std::span(&word, 1));
    return result(word + rs3, 2);
  }
};

class Rules final : public leaks::BlockRules {
 public:
  explicit Rules(const leaks::Context& context) : findings_(context.findings) {}

  bool check_offload(const leaks::Offload& offload) override {
    if (bits(offload.instruction, 6, 0) != 0x5b) return false;
    findings_.require_public(offload.a.secret, "gatherer's delay or address");
    return true;
  }

 private:
  leaks::Reporter& findings_;
};

}  // namespace

BlockType pqvp_block_type() {
  return {.settings = {{.key = "unused", .max = 1}},
          .make_model = make<Gatherer>,
          .make_leak_rules = [](const leaks::Context& context) {
            return std::make_unique<Rules>(context);
          }};
}
