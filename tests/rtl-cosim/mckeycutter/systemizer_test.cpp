// The systemizer alone, with 128 lines, on random and crafted matrices.
#include <utility>

#include "tests/rtl-cosim/mckeycutter/matrix_bench.hpp"

namespace pqvp::test::mckeycutter {
namespace {

constexpr u32 kSize = 128;

// Random but for its left square, which is the identity.
Matrix systematic_matrix(u32 height, u32 width, Dice& random) {
  Matrix matrix{width, std::vector<Matrix::Row>(height)};
  for (u32 row = 0; row < height; ++row) {
    matrix.rows[row][row] = true;
    for (u32 j = height; j < width; ++j) matrix.rows[row][j] = random.one_in(2);
  }
  return matrix;
}

Matrix regular_matrix(u32 height, u32 width, Dice& random) {
  Matrix matrix = systematic_matrix(height, width, random);
  for (u32 step = 0; step < 20 * height; ++step) {
    const u32 row = random.below(height);
    matrix.rows[row] ^= matrix.rows[(row + 1 + random.below(height - 1)) % height];
  }
  return matrix;
}

// Makes `column` the first without a pivot.
Matrix lacking_pivot(Matrix matrix, u32 column) {
  for (Matrix::Row& row : matrix.rows) row[column] = column > 1 && row[0] != row[column - 1];
  return matrix;
}

class SystemizerBench {
 public:
  explicit SystemizerBench(u32 stages)
      : unit_("mckeycutter_systemizer", "systemizer-" + std::to_string(stages)) {}

  Outcome run(const Matrix& matrix, u32 stall_percent = 0, u32 gap_percent = 0) {
    return solve(matrix, gap_percent, [&] { return !random.chance(stall_percent); });
  }

  Outcome run_at_pace(const Matrix& matrix, u32 cycles_a_row) {
    const u8& shows = unit_.output<u8, 1>("row_valid_o");
    u32 shown = 0;
    return solve(matrix, 0, [&] { return shows != 0 && ++shown % cycles_a_row == 0; });
  }

  void abandon(const Matrix& matrix, u32 cycles) {
    begin(matrix);
    unit_.input<u8, 1>("row_ready_i") = 1;
    for (u32 cycle = 0; cycle < cycles; ++cycle, unit_.tick()) offer(matrix, 0);
    REQUIRE(unit_.output<u8, 1>("done_o") == 0);
  }

  Dice random{1};

 private:
  using Words = std::array<u32, kSize / 32>;

  // Checks the key, or that there is none.
  template <typename Ready>
  Outcome solve(const Matrix& matrix, u32 gap_percent, Ready ready) {
    begin(matrix);
    Outcome outcome = KeySink<kSize>(unit_, matrix).run([&] {
      offer(matrix, gap_percent);
      return ready();
    });
    const bool is_right = outcome.key == public_key(matrix);
    REQUIRE(is_right);
    return outcome;
  }

  void begin(const Matrix& matrix) {
    unit_.pulse("clear_i");
    unit_.input<u16, 11>("rows_i") = static_cast<u16>(matrix.height());
    unit_.input<u16, 14>("key_columns_i") = static_cast<u16>(matrix.key_columns());
    valid_ = 0;
    unit_.settle();
    sent_ = 0;
  }

  void offer(const Matrix& matrix, u32 gap_percent) {
    valid_ = !random.chance(gap_percent);
    if (valid_ == 0 || ready_ == 0) {
      for (u32& word : data_) word = random.word();
      return;
    }
    std::ranges::copy(matrix.block_row(kSize, sent_ / matrix.height(), sent_ % matrix.height()),
                      data_.begin());
    ++sent_;
  }

  MatrixUnit unit_;
  u8& valid_ = unit_.input<u8, 1>("import_valid_i");
  const u8& ready_ = unit_.output<u8, 1>("import_ready_o");
  Words& data_ = unit_.input<Words>("import_data_i");
  u32 sent_ = 0;
};

TEST_CASE("The systemizer solves matrices of any shape, however its neighbours stall") {
  const u32 stages = GENERATE(64, 128);
  SystemizerBench bench(stages);
  // The least height, a whole number of blocks, and last passes that are nearly empty or full.
  for (const u32 height : {kSize + stages + 2, 384U, 385U, 383U, 288U}) {
    const u32 width = height + bench.random.pick({1, 7, 96, 128, 300, 517});
    const u32 stalls = bench.random.pick({0, 30, 90});
    const u32 gaps = bench.random.pick({0, 0, 60});
    CAPTURE(stages, height, width, stalls, gaps);
    CHECK(bench.run(regular_matrix(height, width, bench.random), stalls, gaps).key.has_value());
  }
}

TEST_CASE("The systemizer tells regular random matrices from singular ones") {
  SystemizerBench bench(64);
  u32 keys = 0;
  for (int round = 0; round < 16; ++round) {
    Matrix matrix{400, std::vector<Matrix::Row>(bench.random.between(200, 300))};
    for (Matrix::Row& row : matrix.rows) {
      for (u32 j = 0; j < matrix.width; ++j) row[j] = bench.random.one_in(2);
    }
    keys += bench.run(matrix, 20).key ? 1 : 0;
  }
  CHECK((keys > 0 && keys < 16));
}

TEST_CASE("The systemizer takes the same time whether pivots come first or last") {
  SystemizerBench bench(64);
  Matrix matrix = systematic_matrix(300, 600, bench.random);
  const u32 cycles = bench.run(matrix).cycles;
  std::ranges::reverse(matrix.rows);
  CHECK(bench.run(matrix).cycles == cycles);
  CHECK(bench.run(regular_matrix(300, 600, bench.random)).cycles == cycles);
}

TEST_CASE("The systemizer stops once the block that lacks a pivot has drained") {
  constexpr u32 kHeight = 300;
  constexpr u32 kStages = 64;
  SystemizerBench bench(kStages);
  const Matrix matrix = regular_matrix(kHeight, 600, bench.random);
  for (const u32 column : {0, 127, 128, 200, 256, 299}) {
    CAPTURE(column);
    const Outcome outcome = bench.run(lacking_pivot(matrix, column));
    const u32 blocks = column / kSize + 1;
    const u32 passes = blocks * (blocks + 1) / 2;
    CHECK_FALSE(outcome.key.has_value());
    CHECK(outcome.cycles == (1 + passes) * kHeight + kSize + kStages + 1);
  }
}

TEST_CASE("The systemizer keeps to the manual's steps when the sink is slow") {
  constexpr u32 kHeight = 300;
  constexpr u32 kPhases = 3;
  constexpr u32 kStages = 64;
  SystemizerBench bench(kStages);
  const Matrix matrix = regular_matrix(kHeight, 1100, bench.random);
  for (const u32 cycles_a_row : {1, 2, 5}) {
    u32 imported = 0;
    u32 computed = 0;
    u32 done = 0;
    u32 done_before = 0;
    for (u32 block = 0; block < matrix.blocks(kSize); ++block) {
      imported = std::max(imported, done_before) + kHeight;
      computed = std::max(imported, computed) + std::min(block + 1, kPhases) * kHeight;
      const u32 drained = computed + kSize + kStages + 1;
      const bool has_key = (block + 1) * kSize > matrix.padded_square();
      done_before = done;
      done = std::max(drained, done) + 1 + (has_key ? cycles_a_row * kHeight : 0);
    }
    CHECK(bench.run_at_pace(matrix, cycles_a_row).cycles == done);
  }
}

TEST_CASE("The systemizer starts afresh when it is cleared in mid-run") {
  SystemizerBench bench(64);
  const Matrix abandoned = regular_matrix(300, 700, bench.random);
  const Matrix matrix = regular_matrix(210, 400, bench.random);
  const u32 cycles = bench.run(matrix).cycles;
  for (const u32 moment : {1, 150, 301, 600, 650, 1500, 2400, 4000}) {
    CAPTURE(moment);
    bench.abandon(abandoned, moment);
    CHECK(bench.run(matrix).cycles == cycles);
  }
}

TEST_CASE("A systemizer of 128 lines meets the paper's Table 4", "[full]") {
  for (const auto& [stages, paper] :
       {std::pair{128U, PaperCycles{17'100, 119'800}}, {64U, PaperCycles{17'000, 119'700}}}) {
    SystemizerBench bench(stages);
    const Matrix matrix = regular_matrix(768, 3488, bench.random);
    paper.check(bench.run(matrix));
    paper.check(bench.run(lacking_pivot(matrix, 767)));
  }
}

}  // namespace
}  // namespace pqvp::test::mckeycutter
