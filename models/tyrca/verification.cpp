// TYRCA's stimulus and coverage points.
#include <pqvp/encodings/tyrca.h>

#include "models/tyrca/tyrca.hpp"
#include "models/verification/defaults.hpp"

namespace pqvp::tyrca {
namespace {

constexpr u32 kKeccakWords = 50;
constexpr u32 kRegisterFields = 0x01ff'8f80;
constexpr std::size_t kEpisodeSteps = 500;
// A wipe hides earlier errors in the state, so tyrca.state comes late, and only in some episodes.
constexpr std::size_t kStepsBeforeWipes = 360;
constexpr std::size_t kProbes = 20;

constexpr u32 encoding_of(u32 unit, u32 operation) {
  return operation << 25 | unit << 12 | TYRCA_OPCODE;
}

u32 pick_operation(Dice& dice, u32 unit) {
  if (unit == TYRCA_UNIT_RING) return dice.below(TYRCA_RING_FINISH + 1);
  if (unit == TYRCA_UNIT_GF) return dice.below(TYRCA_GF_REDUCE_LOW + 1);
  if (unit == TYRCA_UNIT_STATE) return dice.below(TYRCA_STATE_READ_B + 1);
  if (dice.one_in(10)) return TYRCA_KECCAK_PERMUTE;
  return dice.one_in(2) ? TYRCA_KECCAK_READ : TYRCA_KECCAK_WRITE;
}

bool names_keccak_word(const Transaction& instruction) {
  const u32 word = instruction.request.instruction;
  return bits(word, 6, 0) == TYRCA_OPCODE && bits(word, 14, 12) == TYRCA_UNIT_KECCAK &&
         (bits(word, 31, 25) == TYRCA_KECCAK_READ || bits(word, 31, 25) == TYRCA_KECCAK_WRITE);
}

// tyrca.state.used must see each bit of the state, which shows only while all others are zero.
void probe_one_bit(Sequence& sequence) {
  Dice& dice = sequence.dice;
  const auto issue = [&](u32 unit, u32 operation, u32 rs1, u32 rs2) {
    sequence.steps.emplace_back(OffloadRequest{encoding_of(unit, operation), {rs1, rs2, 0}});
  };
  const u32 word = dice.below(kKeccakWords + 4);  // The R-Unit's words come last.
  const u32 bit = 1U << dice.below(32);
  issue(TYRCA_UNIT_STATE, TYRCA_STATE_WIPE, dice.word(), ~0U);
  if (word < kKeccakWords) {
    issue(TYRCA_UNIT_KECCAK, TYRCA_KECCAK_WRITE, word, bit);
  } else {
    const u32 write = word < kKeccakWords + 2 ? TYRCA_STATE_WRITE_TU : TYRCA_STATE_WRITE_AB;
    issue(TYRCA_UNIT_STATE, write, word % 2 == 0 ? bit : 0, word % 2 == 0 ? 0 : bit);
  }
  issue(TYRCA_UNIT_STATE, TYRCA_STATE_USED, 0, 0);
}

}  // namespace

void write_stimulus(Sequence& sequence) {
  Dice& dice = sequence.dice;
  u32 index = 0;
  bool wipes = false;
  while (sequence.steps.size() < kEpisodeSteps) {
    if (sequence.steps.size() == kStepsBeforeWipes) wipes = dice.one_in(2);
    if (wipes && sequence.steps.size() >= kEpisodeSteps - 3 * kProbes) {
      probe_one_bit(sequence);
      continue;
    }
    u32 unit = dice.pick({TYRCA_UNIT_RING, TYRCA_UNIT_GF, TYRCA_UNIT_KECCAK});
    if (wipes && dice.one_in(2)) unit = TYRCA_UNIT_STATE;
    u32 word = encoding_of(unit, pick_operation(dice, unit));
    word |= dice.word() & kRegisterFields;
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
  group.bins({"the state is unused", "the state is used"},
             [](const Transaction& instruction, const Covergroup::Hit& hit) {
               const u32 word = instruction.request.instruction & ~kRegisterFields;
               if (word == encoding_of(TYRCA_UNIT_STATE, TYRCA_STATE_USED)) hit(instruction.value);
             });
}

}  // namespace pqvp::tyrca
