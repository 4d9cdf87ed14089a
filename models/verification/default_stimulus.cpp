#include <array>

#include "models/common/errors.hpp"
#include "models/verification/defaults.hpp"
#include "models/verification/spare_model.hpp"

namespace pqvp {
namespace {

constexpr std::size_t kDefaultEpisodeSteps = 200;
constexpr u32 kRegisterFields = 0x01ff'8f80;
constexpr u64 kLongestJob = 20'000;
// Lockstep lets an event be this far from the model's, besides the block's own tolerance.
constexpr u64 kRaceCycles = 8;

u32 default_operand(Dice& dice, bool may_be_address) {
  if (may_be_address) return dice.one_in(2) ? dice.below(17) : 4 * dice.below(256);
  return dice.one_in(6) ? dice.below(64) : dice.lanes();
}

void offer_instructions(Sequence& sequence, const BlockType& type,
                        const std::vector<Mnemonic>& mnemonics) {
  Dice& dice = sequence.dice;
  SpareModel model(type, sequence.settings);
  for (std::size_t i = 0; i < kDefaultEpisodeSteps; ++i) {
    const Opcode opcode = dice.pick(type.opcodes);
    u32 word = (dice.word() & ~opcode.mask) | opcode.match;
    if (!mnemonics.empty() && !dice.one_in(10)) {
      word = dice.pick(dice.pick(mnemonics).encodings) | (word & kRegisterFields);
    }
    if (dice.one_in(10)) word ^= 1U << dice.between(7, 31);
    if (!type.has_opcode_of(word)) continue;
    OffloadRequest request{word};
    for (u32& operand : request.operands)
      operand = default_operand(dice, !type.leaves_memory_alone);
    if (dice.one_in(10)) request.operands[1] = request.operands[0];
    model.accepts(request);
    if (!model.has_thrown()) sequence.steps.emplace_back(request);
    if (dice.one_in(10)) sequence.idle(dice.below(12));
  }
}

// A store that races with an event of a job may rightly come before it on one side and after it on
// the other. So a spare model follows the steps, to keep stores away from those events.
class RegisterWalk {
 public:
  RegisterWalk(Sequence& sequence, const BlockType& type, const std::vector<u32>& loaded,
               const std::vector<u32>& stored)
      : sequence_(sequence), type_(type), loaded_(loaded), stored_(stored) {}

  void run() {
    for (std::size_t i = 0; i < kDefaultEpisodeSteps / 2; ++i) {
      if (dice_.one_in(8)) idle(dice_.below(dice_.one_in(4) ? 64 : 8));
      const Access access = dice_.pick({Access::Read, Access::Write});
      if (access == Access::Write && !is_clear_of_events()) let_job_end();
      const u32 word = pick_word(access == Access::Read ? loaded_ : stored_);
      const u32 size = dice_.one_in(8) ? dice_.pick({1U, 2U}) : 4;
      transfer(access, word + dice_.below(4 / size) * size, size);
      if (access == Access::Write && dice_.one_in(3)) transfer(Access::Read, word, 4);
    }
    let_job_end();
  }

 private:
  u32 pick_word(const std::vector<u32>& registers) {
    const u32 words = (type_.addresses.size + 3) / 4;
    if (registers.empty() || dice_.one_in(16))
      return 4 * dice_.pick({words - 1, dice_.below(words)});
    const u32 offset = dice_.pick(registers);
    // One bit off finds a decoder that looks at too few.
    return dice_.one_in(10) ? (offset ^ 4U << dice_.below(std::bit_width(words))) % (4 * words)
                            : offset;
  }

  void transfer(Access access, u32 offset, u32 size) {
    const u32 value = default_operand(dice_, !type_.leaves_memory_alone);
    if (access == Access::Write && size < 4 && !has_byte_enables_) return;
    model_.takes(access, offset, value, size);
    if (model_.has_thrown()) return;
    sequence_.steps.emplace_back(step::Transfer{access, offset, size, value});
    has_job_ |= model_.cycles_to_event() != kNever;
  }

  void idle(u64 cycles) {
    sequence_.idle(cycles);
    model_.pass(cycles);
  }

  bool is_clear_of_events() {
    const u64 left = model_.cycles_to_event();
    if (left == kNever) return !has_job_;
    const CycleTolerance tolerance = type_.job_tolerance;
    return sequence_.is_calm && tolerance.percent == 0 && type_.leaves_memory_alone &&
           left > kRaceCycles + tolerance.cycles && dice_.one_in(2);
  }

  void let_job_end() {
    const u64 cycles = model_.settle(kLongestJob);
    sequence_.await(8 * cycles + type_.job_tolerance.cycles + 256);
    has_job_ = false;
    // These also show lockstep that the job is over.
    for (std::size_t i = 0; i < std::min<std::size_t>(loaded_.size(), 16); ++i) {
      transfer(Access::Read, loaded_.size() <= 16 ? loaded_[i] : dice_.pick(loaded_), 4);
    }
  }

  Sequence& sequence_;
  Dice& dice_ = sequence_.dice;
  const BlockType& type_;
  const std::vector<u32>& loaded_;
  const std::vector<u32>& stored_;
  SpareModel model_{type_, sequence_.settings};
  bool has_byte_enables_ =
      std::ranges::any_of(std::array{"be_i", "pstrb_i", "wstrb_i"}, sequence_.rtl_has_port);
  bool has_job_ = false;
};

}  // namespace

std::function<void(Sequence&)> default_stimulus(const BlockType& type, const Settings& settings) {
  if (!type.opcodes.empty()) {
    return [&type, mnemonics = mnemonics_of(type, settings, Probing::Allowed)](Sequence& sequence) {
      sequence.ram = kDefaultDmaMemory;
      offer_instructions(sequence, type, mnemonics);
    };
  }
  if (type.addresses.size == 0) {
    throw InputError(type.name +
                     " has neither a stimulus nor opcodes or addresses to make one from");
  }
  return [&type, loaded = registers_of(type, settings, Access::Read),
          stored = registers_of(type, settings, Access::Write)](Sequence& sequence) {
    sequence.ram = kDefaultDmaMemory;
    RegisterWalk(sequence, type, loaded, stored).run();
  };
}

}  // namespace pqvp
