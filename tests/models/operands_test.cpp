// A core need not supply an operand that a block says it does not read, and the engines go by the
// rest of what it says.
#include <vector>

#include "models/common/block.hpp"
#include "models/verification/dice.hpp"
#include "tests/support/catch.hpp"

namespace pqvp {
namespace {

// A model with a RAM of its own.
class BlockWithRam final {
 public:
  static constexpr u32 kBytes = 1 << 16;

  explicit BlockWithRam(const BlockType& type)
      : block(type.make_model(default_settings(type.settings))) {
    for (u32 i = 0; i < kBytes; ++i) ram[i] = static_cast<u8>(i * i >> 3);
    block->connect_memory(memory_, {0, kBytes});
  }

  std::vector<u8> ram = std::vector<u8>(kBytes);
  std::unique_ptr<Block> block;

 private:
  PlainMemory memory_{{0, ram}};
};

}  // namespace

TEST_CASE("a coprocessor keeps to the opcodes, operands and results that it declares") {
  const auto [name, opcodes] = GENERATE(table<std::string, std::vector<u32>>(
      {{"tyrca", {0x0b}}, {"cache", {0x43, 0x47}}, {"vector", {0x57, 0x57, 0x07, 0x27, 0x73}}}));
  const BlockType& type = *find_block_type(name);
  BlockWithRam plain(type);
  BlockWithRam disturbed(type);
  Dice dice(3);
  int accepted = 0;
  for (int i = 0; i < 40'000; ++i) {
    // Clearing the upper fields makes legal encodings likely, and vector CSRs too.
    const u32 fields = dice.word() & dice.pick({~0U, 0x0fff'ffffU, 0x01ff'ffffU, 0x00ff'f07fU});
    OffloadRequest request{(fields & ~0x7fU) | dice.pick(opcodes)};
    for (u32& operand : request.operands)
      operand = dice.one_in(2) ? dice.below(32) : dice.below(256) * 64;
    OffloadRequest other = request;
    const u8 declared = operands_read_by(request.instruction);
    for (unsigned j = 0; j < other.operands.size(); ++j) {
      if (bits(declared, j, j) == 0) other.operands[j] = dice.word();
    }
    CAPTURE(name, request.instruction);
    const OffloadResponse response = plain.block->offload_target()->offload(request);
    REQUIRE(disturbed.block->offload_target()->offload(other) == response);
    const OffloadTarget& link = *plain.block->offload_target();
    if (response.accepted) REQUIRE(link.decodes(request.instruction));
    if (response.accepted) REQUIRE(link.writes_rd(request.instruction) == response.writes_rd);
    accepted += response.accepted && declared != (kRs1 | kRs2 | kRs3) ? 1 : 0;
  }
  CHECK(accepted > 500);
  CHECK((plain.block->save_state() == disturbed.block->save_state()));
  CHECK((plain.ram == disturbed.ram));
}

}  // namespace pqvp
