// Part B as a whole, with 160 lines in 80 stages.
#include "tests/rtl-cosim/mckeycutter/matrix_bench.hpp"

namespace pqvp::test::mckeycutter {
namespace {

constexpr u32 kPaperSize = 160;
constexpr u32 kPaperStages = 80;
constexpr std::array<PaperCycles, 5> kTable4{{{12'600, 79'000},
                                              {46'400, 258'100},
                                              {111'900, 682'300},
                                              {87'000, 615'900},
                                              {111'900, 865'800}}};

struct Attempt {
  // Draws until it has the wanted outcome.
  static Attempt draw(u32 set, bool successful, Dice& random) {
    for (;;) {
      const Handover handover(kSets[set], random);
      const Matrix matrix = parity_check_matrix(kSets[set], handover);
      const std::optional<Key> key = public_key(matrix);
      if (key.has_value() == successful) return {set, handover, matrix, key};
    }
  }

  // The manual's steps, when the sink never stalls and a failure shows in the square's last block.
  u32 cycles() const {
    const u32 r = matrix.height();
    const u32 phases = (r + kPaperSize - 1) / kPaperSize;
    const u32 first_row = kPaperSize / 32 + 2;
    const u32 to_verdict =
        first_row + r + phases * (phases + 1) / 2 * r + kPaperSize + kPaperStages + 1;
    return key ? to_verdict + (matrix.blocks(kPaperSize) - phases) * phases * r + r + 1
               : to_verdict;
  }

  u32 set;
  Handover handover;
  Matrix matrix;
  std::optional<Key> key;
};

class MatrixBench {
 public:
  void start(const Attempt& attempt) {
    unit.pulse("clear_i");
    unit.input<u8, 3>("set_i") = static_cast<u8>(attempt.set);
    CHECK(unit.load(attempt.handover, random, 0) == attempt.handover.indices.size() + 9);
    check_pairs(attempt, 20);
    unit.pulse("start_i");
  }

  Outcome run(const Attempt& attempt, u32 stall_percent = 0) {
    start(attempt);
    Outcome outcome = KeySink<kPaperSize>(unit, attempt.matrix).run([&] {
      return !random.chance(stall_percent);
    });
    const bool is_right = outcome.key == attempt.key;
    REQUIRE(is_right);
    check_pairs(attempt, static_cast<u32>(attempt.handover.indices.size() / 2));
    return outcome;
  }

  MatrixUnit unit{"matrix_probe", "matrix"};
  Dice random{3};

 private:
  // Starts with the index already on the pins, to check that the unit answers without a change.
  void check_pairs(const Attempt& attempt, u32 count) {
    const std::vector<u32>& pi = attempt.handover.indices;
    u16& index = unit.input<u16, 12>("pair_index_i");
    const u32& pair = unit.output<u32>("pair_o");
    for (u32 i = 0; i < count; ++i) {
      index = static_cast<u16>((index + (i == 0 ? 0 : 37)) % (pi.size() / 2));
      unit.tick();
      if (pair != (pi[2 * index + 1] << 16 | pi[2 * index])) FAIL("pair " << index << " is wrong");
    }
  }
};

void check_table_4(u32 set) {
  MatrixBench bench;
  for (const bool successful : {false, true}) {
    CAPTURE(set, successful);
    const Attempt attempt = Attempt::draw(set, successful, bench.random);
    const Outcome outcome = bench.run(attempt);
    kTable4[set].check(outcome);
    CHECK(outcome.cycles == attempt.cycles());
  }
}

TEST_CASE("Part B meets the paper's Table 4 for 348864") { check_table_4(0); }

TEST_CASE("Part B meets the paper's Table 4 for the larger sets", "[full]") {
  check_table_4(GENERATE(1, 2, 3, 4));
}

TEST_CASE("Part B makes a key for a slow sink after it was cleared in mid-run") {
  MatrixBench bench;
  bench.unit.input<u8, 3>("set_i") = 3;
  for (int value = 0; value < 5; ++value) bench.unit.pulse("load_valid_i");
  bench.start(Attempt::draw(1, false, bench.random));
  for (int cycle = 0; cycle < 3000; ++cycle) bench.unit.tick();

  const Attempt attempt = Attempt::draw(0, true, bench.random);
  CHECK(bench.run(attempt, 80).cycles > attempt.cycles());
}

TEST_CASE("The systemizer's memories have the size in the paper's Table 3") {
  MatrixBench bench;
  const u32 columns = bench.unit.output<u32>("column_memory_bits_o");
  const u32 instructions = bench.unit.output<u32>("instruction_memory_bits_o");
  CHECK(columns == 2 * 1664 * kPaperSize);
  CHECK(instructions == kPaperSize * 1664 * 11);
  CHECK(columns + instructions == Approx(3.46e6).margin(0.005e6));
}

}  // namespace
}  // namespace pqvp::test::mckeycutter
