#include "models/csram/csram.hpp"
#include "models/verification/sequence.hpp"

namespace pqvp::csram {
namespace {

constexpr u32 kInstructionOffset = CSRAM_INSTRUCTION_BASE - CSRAM_MEMORY_BASE;

// A program on so few lines that hazards are frequent.
class Program {
 public:
  explicit Program(Sequence& sequence) : sequence_(sequence) {
    for (u32 opcode = 0; opcode < 0x100; ++opcode) {
      if (operation_of(opcode).compute != nullptr) opcodes_.push_back(opcode);
    }
    // Lines that differ in one bit of their index must not be taken for each other.
    const u32 some = dice_.below(lines_);
    used_ = {0, lines_ - 1, some};
    for (int i = 0; i < 3; ++i) used_.push_back(some ^ 1U << dice_.below(std::countr_zero(lines_)));
  }

  void write() {
    for (const u32 line : used_) fill(line);
    while (sequence_.steps.size() < 1000) {
      if (dice_.one_in(4)) sequence_.idle(dice_.below(dice_.one_in(20) ? 40 : 8));
      const u32 kind = dice_.below(100);
      if (kind < 8) {
        fill(dice_.pick(used_));
      } else if (kind < 14) {
        stray();
      } else if (kind < 64) {
        issue(instruction());
      } else {
        access(dice_.pick(used_) * CSRAM_LINE_BYTES);
      }
    }
  }

 private:
  // Arithmetic soon leaves dull values, so lines get new ones: edge cases, or a single bit.
  void fill(u32 line) {
    const u32 lone_bit = dice_.one_in(6) ? dice_.below(129) : ~0U;
    for (u32 word = 0; word < 4; ++word) {
      const u32 single = lone_bit / 32 == word ? 1U << lone_bit % 32 : 0;
      sequence_.store(line * CSRAM_LINE_BYTES + 4 * word, lone_bit == ~0U ? dice_.lanes() : single);
    }
  }

  Instruction instruction() {
    Instruction in(0, 0);
    in.opcode = dice_.one_in(8) ? CSRAM_MULTIPLY_ADD + CSRAM_LANES16 * dice_.below(3)
                                : dice_.pick(opcodes_);
    for (u32* field : {&in.d, &in.a, &in.b}) *field = dice_.pick(used_);
    // Now and then an immediate keeps a line's number, which must not cause a hazard.
    if (dice_.one_in(3)) return in;
    const u32 reads = operation_of(in.opcode).reads;
    if (reads < 1) in.a = dice_.below(0x10000);
    if (reads < 2) {
      in.b = dice_.pick(
          {dice_.below(34), dice_.below(9), dice_.below(0x10000), 1U << dice_.below(16)});
    }
    return in;
  }

  static u32 offset_of(const Instruction& in) {
    return kInstructionOffset | in.opcode << CSRAM_OPCODE_SHIFT | in.d << CSRAM_DESTINATION_SHIFT;
  }
  void issue(const Instruction& in) { sequence_.store(offset_of(in), in.b << 16 | in.a); }

  void access(u32 base) {
    const u32 offset = dice_.one_in(2) ? 4 * dice_.below(4) : dice_.below(CSRAM_LINE_BYTES);
    const u32 room = 4 - offset % 4;
    const u32 size = dice_.one_in(2) ? room : 1 + dice_.below(room);
    dice_.one_in(2) ? sequence_.load(base + offset, size)
                    : sequence_.store(base + offset, dice_.lanes(), size);
  }

  // Mostly bus errors, often for several reasons at once.
  void stray() {
    const auto past_the_end = [this](u32 limit) {
      const u32 line = dice_.pick(used_);
      return (line + (lines_ << dice_.below(16))) % limit;
    };
    if (dice_.one_in(4)) {
      return access(past_the_end(kInstructionOffset / CSRAM_LINE_BYTES) * CSRAM_LINE_BYTES);
    }
    Instruction wrong = instruction();
    if (dice_.one_in(3)) wrong.opcode = dice_.below(0x100);
    for (u32* field : {&wrong.d, &wrong.a, &wrong.b}) {
      if (dice_.one_in(3)) *field = past_the_end(CSRAM_MAX_LINES);
    }
    dice_.one_in(4) ? access(offset_of(wrong) & ~(CSRAM_LINE_BYTES - 1)) : issue(wrong);
  }

  Sequence& sequence_;
  Dice& dice_ = sequence_.dice;
  u32 lines_ = static_cast<u32>(sequence_.settings.at("size") / CSRAM_LINE_BYTES);
  std::vector<u32> opcodes_;
  std::vector<u32> used_;
};

}  // namespace

void write_stimulus(Sequence& sequence) {
  Dice& dice = sequence.dice;
  sequence.vary("index_bits_i", {{"size", 1024U << dice.below(dice.one_in(4) ? 11 : 4)}});
  Program(sequence).write();
}

}  // namespace pqvp::csram
