#include "tests/vp/random_program.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"

namespace pqvp::test {
namespace {

GuestProgram build(std::uint32_t seed, bool timed) {
  return GuestProgram::assembly(random_program(seed, timed),
                                seed % 2 == 0 ? "rv32ima" : "rv32imac");
}

// Returns the output.
std::string check_engines_agree(const GuestProgram& program) {
  const Run interpreted = program.run({"--engine", "interpret"});
  INFO(interpreted.err);
  REQUIRE(interpreted.status == 0);
  REQUIRE(interpreted.out.size() >= 2400);
  for (const char* setting : {"simulation.translate_after=0", "simulation.translate_after=5",
                              "simulation.quantum=1", "simulation.quantum=777"}) {
    INFO(setting);
    REQUIRE(program.run({"--set", setting}).results() == interpreted.results());
  }
  return interpreted.out;
}

void check_against_qemu(std::uint32_t first_seed, std::uint32_t seeds) {
  for (std::uint32_t seed = first_seed; seed < first_seed + seeds; ++seed) {
    CAPTURE(seed);
    const GuestProgram program = build(seed, false);
    REQUIRE(check_engines_agree(program) == run_qemu(program.elf()).out);
  }
}

void check_with_timer(std::uint32_t first_seed, std::uint32_t seeds) {
  for (std::uint32_t seed = first_seed; seed < first_seed + seeds; ++seed) {
    CAPTURE(seed);
    check_engines_agree(build(seed, true));
  }
}

}  // namespace

TEST_CASE("random programs give QEMU's output on both engines") { check_against_qemu(0, 40); }

TEST_CASE("timer interrupts land on the same instruction for any engine and quantum") {
  check_with_timer(0, 40);
}

TEST_CASE("many more random programs", "[full]") {
  check_against_qemu(1000, 600);
  check_with_timer(1000, 600);
}

}  // namespace pqvp::test
