// TYRCA's RTL on its pins, for what its page promises beyond CV-X-IF's rules.
#include "rtl-cosim/buses/cvxif/port.hpp"
#include "tests/rtl-cosim/tyrca_bench.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test {
namespace {

using cvxif::CoprocessorPins;
using cvxif::CpuPins;

constexpr u32 kWrite = encode(TYRCA_UNIT_KECCAK, TYRCA_KECCAK_WRITE);
constexpr u32 kRead = encode(TYRCA_UNIT_KECCAK, TYRCA_KECCAK_READ);
constexpr u32 kPermute = encode(TYRCA_UNIT_KECCAK, TYRCA_KECCAK_PERMUTE);

CpuPins committed_offer(u32 number, u32 instruction, u32 rs1 = 0, u32 rs2 = 0) {
  CpuPins cpu{.result_ready = true};
  cpu.offer({.id = static_cast<u8>(number % cvxif::kIds)}, instruction, {rs1, rs2, 0});
  cpu.commit(cpu.issue_tag);
  return cpu;
}

struct Pins {
  RtlInstance rtl{"tyrca", plugin_path()};
  cvxif::Port port{rtl};
};

TEST_CASE_METHOD(Pins, "TYRCA's RTL takes dependent instructions at one a cycle") {
  for (u32 word = 0; word < kKeccakWords; ++word) {
    CAPTURE(word);
    const CoprocessorPins writing = port.cycle(committed_offer(2 * word, kWrite, word, 700 + word));
    REQUIRE(writing.issue_ready);
    REQUIRE(writing.result_valid == (word > 0));
    if (word > 0) REQUIRE(writing.result.data == 700 + word - 1);

    const CoprocessorPins reading = port.cycle(committed_offer(2 * word + 1, kRead, word));
    REQUIRE(reading.issue_ready);
    REQUIRE(reading.result_valid);
  }
}

TEST_CASE_METHOD(Pins, "TYRCA's RTL waits only for the operands that an instruction reads") {
  const auto [instruction, reads] = GENERATE(table<u32, u8>({
      {encode(TYRCA_UNIT_RING, TYRCA_RING_LOW), 0b011},
      {encode(TYRCA_UNIT_RING, TYRCA_RING_FINISH), 0b000},
      {encode(TYRCA_UNIT_GF, TYRCA_GF_CLMUL0), 0b011},
      {kWrite, 0b011},
      {kRead, 0b001},
      {kPermute, 0b000},
      {encode(TYRCA_UNIT_STATE, TYRCA_STATE_WIPE), 0b000},
      {encode(TYRCA_UNIT_STATE, TYRCA_STATE_WRITE_AB), 0b011},
      {encode(TYRCA_UNIT_STATE, TYRCA_STATE_READ_U), 0b000},
  }));
  CpuPins cpu = committed_offer(0, instruction);
  cpu.rs_valid = static_cast<u8>(GENERATE(range(0, 8)));
  CAPTURE(instruction, cpu.rs_valid);
  const CoprocessorPins coprocessor = port.cycle(cpu);
  CHECK(coprocessor.issue_ready == ((cpu.rs_valid & reads) == reads));
  if (coprocessor.issue_ready) CHECK(coprocessor.register_read == reads);
}

TEST_CASE_METHOD(Pins, "TYRCA's RTL rejects at once while it is busy") {
  port.cycle(committed_offer(0, kPermute));
  CHECK_FALSE(port.cycle(committed_offer(1, kRead)).issue_ready);
  const CoprocessorPins coprocessor = port.cycle(committed_offer(2, kRead ^ 0x20));
  CHECK(coprocessor.issue_ready);
  CHECK_FALSE(coprocessor.accept);
}

TEST_CASE_METHOD(Pins, "TYRCA's RTL takes a change of hartid as a withdrawal") {
  CpuPins cpu = committed_offer(0, kWrite, 0, 1);
  cpu.rs_valid = 0;
  cpu.kill(cpu.issue_tag);
  REQUIRE_FALSE(port.cycle(cpu).issue_ready);

  cpu.offer({.hartid = 1, .id = 0}, kWrite, {0, 1, 0});
  cpu.commit(cpu.issue_tag);
  REQUIRE(port.cycle(cpu).issue_ready);
  CHECK(port.cycle({.result_ready = true}).result_valid);
}

}  // namespace
}  // namespace pqvp::test
