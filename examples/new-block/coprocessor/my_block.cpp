// The model of my_block.
#include "models/plugin/plugin.hpp"

using namespace pqvp;

namespace {

class Model final : public Coprocessor {
 public:
  explicit Model(const Settings& settings)
      : Coprocessor(settings), modulus_(settings.at("modulus")) {}

 private:
  OffloadResponse execute(u32 instruction, u32 rs1, u32 rs2, u32 /*rs3*/) override {
    if (bits(instruction, 14, 12) != 0 || bits(instruction, 31, 25) != 0) return {};
    ++products_;
    return result(static_cast<u32>(u64{bits(rs1, 15, 0)} * bits(rs2, 15, 0) % modulus_));
  }

  u64 modulus_;
  u64& products_ = counter("products");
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
          .disassemble = [](u32 instruction) { return r_type("my_block.multiply", instruction); },
          .make_model = make<Model>};
}
