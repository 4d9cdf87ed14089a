// The inverter and the H generator, at their widest, against plain field arithmetic.
#include "tests/rtl-cosim/mckeycutter/matrix_bench.hpp"

namespace pqvp::test::mckeycutter {
namespace {

constexpr u32 kWidestArray = 256;
using Words = std::array<u32, kWidestArray / 32>;

// A block's first m rows are the inverses. 8192128 has them all.
TEST_CASE("The H generator gives every row of every block, with no gap") {
  MatrixUnit unit("mckeycutter_h_generator", "h-generator");
  u8& run = unit.input<u8, 1>("run_i");
  u8& ready = unit.input<u8, 1>("row_ready_i");
  const u8& valid = unit.output<u8, 1>("row_valid_o");
  const Words& data = unit.output<Words>("row_data_o");
  Dice random(2);

  for (u32 set = 0; set < kSets.size(); ++set) {
    CAPTURE(set);
    const u32 stall_percent = set % 2 * 30;
    const Handover handover(kSets[set], random);
    const Matrix matrix = parity_check_matrix(kSets[set], handover);
    run = 0;
    unit.input<u8, 3>("set_i") = static_cast<u8>(set);
    unit.pulse("clear_i");
    unit.load(handover, random, stall_percent);

    run = 1;
    for (u32 cycle = 0; cycle < kWidestArray / 32 + 2; ++cycle) unit.tick();
    for (u32 taken = 0; taken < matrix.blocks(kWidestArray) * matrix.height(); taken += ready) {
      const u32 block = taken / matrix.height();
      const u32 row = taken % matrix.height();
      if (valid == 0 || !std::ranges::equal(data, matrix.block_row(kWidestArray, block, row))) {
        FAIL("row " << row << " of block " << block << " is late or wrong");
      }
      ready = !random.chance(stall_percent);
      unit.tick();
    }
  }
}

}  // namespace
}  // namespace pqvp::test::mckeycutter
