#include <fmt/format.h>

#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"

namespace pqvp::test {
namespace {

const std::string kFolder = PQVP_SOURCE_DIR "/tests/vp/vector-loops";

// Each kernel, and an instruction that shows that it was vectorised as meant.
constexpr std::pair<const char*, const char*> kKernels[] = {
    {"add_words", "vid.v"},         {"store_positive", "v0.t"},      {"take_strided", "vlse32.v"},
    {"look_up", "vluxei32.v"},      {"scatter", "vsoxei32.v"},       {"mix_pixels", "vlseg3e8.v"},
    {"interleave", "vsseg2e16.v"},  {"multiply_wide", "vwmul.vv"},   {"multiply_high", "vmulh.vv"},
    {"add_saturating", "vsadd.vv"}, {"average", "vaaddu.vv"},        {"divide", "vdivu.vv"},
    {"dot_product", "vredsum.vs"},  {"find_largest", "vredmaxu.vs"}, {"count_equal", "vmseq.vv"},
    {"reverse", "vrgather"}};

GuestProgram build(const std::string& march) {
  const ScratchDir folder;
  const std::string object = folder / "kernels.o";
  const Outcome compiled =
      run_program({"clang-19", "--target=riscv32", "-march=" + march, "-O2", "-ffreestanding", "-c",
                   kFolder + "/kernels.c", "-o", object});
  INFO(compiled.err);
  REQUIRE(compiled.status == 0);
  return GuestProgram::c(read_file(kFolder + "/main.c"), {"-I" + kFolder, object});
}

}  // namespace

TEST_CASE("loops that Clang vectorises give the results of scalar code and of QEMU, also as RTL",
          "[vector]") {
  const GuestProgram program = build("rv32imac_zve32x_zvl128b");
  const Run scalar = build("rv32imac").run();
  REQUIRE(scalar.status == 0);
  CHECK(scalar.counters("vector").at("computations") == 0);

  for (const auto& [name, instruction] : kKernels) {
    CHECK_THAT(scalar.out, contains(name));
    CHECK_THAT(run_program({"riscv64-unknown-elf-objdump", fmt::format("--disassemble={}", name),
                            program.elf()})
                   .out,
               contains(instruction));
  }
  for (const int vlen : {128, 512}) {
    CAPTURE(vlen);
    // QEMU prints the semihosted console on its standard error.
    CHECK(run_qemu_with_vectors(program.elf(), vlen).err == scalar.out);
    for (const char* engine : {"interpret", "translate"}) {
      CAPTURE(engine);
      const Run run = program.run({"--engine", engine, "--set", fmt::format("vector.vlen={}", vlen),
                                   "--set", "simulation.translate_after=0"});
      CHECK(run.status == 0);
      CHECK(run.out == scalar.out);
      CHECK(run.counters("vector").at("computations") > std::size(kKernels));
      CHECK(run.stats.at("instructions") < scalar.stats.at("instructions"));
    }
  }
  const Run checked = program.run({"--lockstep", "vector"});
  INFO(checked.err);
  CHECK(checked.status == 0);
  CHECK(checked.out == scalar.out);
  CHECK(program.run({"--lockstep", "vector", "--stalls", "1"}).out == scalar.out);
}

TEST_CASE("RTL is built for the vector unit's settings, and runs Clang's loops", "[vector][full]") {
  const GuestProgram program = build("rv32imac_zve32x_zvl128b");
  const Run run = program.run({"--lockstep", "vector", "--set", "vector.vlen=256", "--set",
                               "vector.lanes=16", "--set", "vector.port_width=64"});
  INFO(run.err);
  CHECK(run.status == 0);
  CHECK(run.out == program.run().out);
}

}  // namespace pqvp::test
