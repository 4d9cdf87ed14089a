// TYRCA's stimulus and coverage points.
#include <pqvp/encodings/tyrca.h>

#include "models/tyrca/tyrca.hpp"
#include "models/verification/defaults.hpp"

namespace pqvp::tyrca {
namespace {

constexpr u32 kKeccakWords = 50;

u32 pick_operation(Dice& dice, u32 unit) {
  if (unit == TYRCA_UNIT_RING) return dice.below(TYRCA_RING_FINISH + 1);
  if (unit == TYRCA_UNIT_GF) return dice.below(TYRCA_GF_REDUCE_LOW + 1);
  if (dice.one_in(10)) return TYRCA_KECCAK_PERMUTE;
  return dice.one_in(2) ? TYRCA_KECCAK_READ : TYRCA_KECCAK_WRITE;
}

bool names_keccak_word(const Transaction& instruction) {
  const u32 word = instruction.request.instruction;
  return bits(word, 6, 0) == TYRCA_OPCODE && bits(word, 14, 12) == TYRCA_UNIT_KECCAK &&
         (bits(word, 31, 25) == TYRCA_KECCAK_READ || bits(word, 31, 25) == TYRCA_KECCAK_WRITE);
}

}  // namespace

void write_stimulus(Sequence& sequence) {
  Dice& dice = sequence.dice;
  u32 index = 0;
  while (sequence.steps.size() < 500) {
    const u32 unit = dice.pick({TYRCA_UNIT_RING, TYRCA_UNIT_GF, TYRCA_UNIT_KECCAK});
    u32 word = pick_operation(dice, unit) << 25 | unit << 12 | TYRCA_OPCODE;
    word |= dice.word() & 0x01ff'8f80;  // The register fields.
    if (dice.chance(15)) word ^= 1U << dice.below(32);
    u32 rs1 = dice.one_in(8) ? 1U << dice.below(32) : dice.operand();
    if (dice.one_in(3)) index = dice.below(kKeccakWords + 2);
    if (unit == TYRCA_UNIT_KECCAK && dice.chance(90)) rs1 = index;
    sequence.steps.emplace_back(OffloadRequest{word, {rs1, dice.operand(), dice.word()}});
  }
}

void declare_coverage(Covergroup& group, const Settings& settings) {
  add_instruction_points(group, block_type(), settings);
  group.bins({"the first Keccak word", "the last Keccak word", "a Keccak word past the last"},
             [](const Transaction& instruction, const Covergroup::Hit& hit) {
               if (!names_keccak_word(instruction)) return;
               const u32 index = instruction.request.operands[0];
               if (index == 0) hit(0);
               if (index == kKeccakWords - 1) hit(1);
               if (index >= kKeccakWords) hit(2);
             });
}

}  // namespace pqvp::tyrca
