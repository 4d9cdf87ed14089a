#include "tests/vp/each_implementation.hpp"

// Mckeycutter on the platform: its DMA beside the core, its interrupt, and switching to its RTL.
namespace pqvp::test {
namespace {

// Leaves 1,000 scrambled words at s1, the block's registers at s0 set to sort them in place, and
// its interrupt on as far as mie. The macro `start` starts the sort.
constexpr std::string_view kMckeycutterSetup = R"(
  .macro start; li t0, 4; sw t0, 0(s0); .endm
  li s0, 0x48000000; li s1, 0x80020000; la s2, name
  mv t0, s1; li t1, 1000; li t2, 0x9e3779b9; mv t3, t2
1: sw t3, 0(t0); add t3, t3, t2; addi t0, t0, 4; addi t1, t1, -1; bnez t1, 1b
  sw s1, 0x10(s0); sw s1, 0x14(s0)
  li t0, 1000; sw t0, 0x1c(s0); li t0, 10; sw t0, 0x24(s0)
  li t0, 1; sw t0, 8(s0)
  li t1, 0x0c000000; sw t0, 4 * 12(t1); li t1, 0x0c002000; li t0, 1 << 12; sw t0, 0(t1)
  li t0, 0x800; csrw mie, t0
  .data
name: .asciz "part"
  .text
)";

// Exits with the number of neighbours that are not in ascending order.
constexpr std::string_view kCheck = R"(
  li a0, 0; li t1, 999
8: lw t2, 0(s1); lw t3, 4(s1); sltu t2, t2, t3; xori t2, t2, 1; add a0, a0, t2
  addi s1, s1, 4; addi t1, t1, -1; bnez t1, 8b
)";

GuestProgram sorting(const std::string& source) {
  return GuestProgram::assembly(std::string(kMckeycutterSetup) + source + std::string(kCheck));
}

double busy_cycles(const Run& run) { return run.counters("mckeycutter").at("busy_cycles"); }

}  // namespace

TEST_CASE("Mckeycutter's interrupt wakes the core, with any block in RTL") {
  const GuestProgram program = sorting("start; wfi");
  const Run model = program.run();
  CHECK(model.status == 0);
  CHECK(model.counters("core").at("sleep_cycles") > 4000);
  for (const Options& options : {Options{"--rtl", "mckeycutter"}, Options{"--lockstep", "all"}}) {
    const Run run = program.run(options);
    INFO(run.err);
    CHECK(run.status == 0);
    CHECK(busy_cycles(run) == Approx(busy_cycles(model)).epsilon(0.01));
  }
  CHECK(program.run({"--lockstep", "all", "--stalls", "5"}).status == 0);
}

TEST_CASE("DMA and its interrupt meet the core at the same place for any engine and quantum") {
  // The core fights the DMA for the cache's lines, and watches a word change.
  const GuestProgram program = sorting(R"(
    la t0, 3f; csrw mtvec, t0; csrsi mstatus, 8
    li t4, 0x80000; add t4, t4, s1
    start
  2: lw t5, 2000(t4); lw t5, 2000(s1); add s3, s3, t5; addi s3, s3, 1; j 2b
  3: li t0, 0x10000000
    .rept 4; sb s3, 0(t0); srli s3, s3, 8; .endr
  )");
  for (const char* option : {"--quiet", "--lockstep=mckeycutter"}) {
    const Run first = program.run({option});
    CHECK(first.status == 0);
    CHECK(program.run({option, "--engine", "interpret"}).results() == first.results());
    CHECK(program.run({option, "--set", "simulation.quantum=7"}).results() == first.results());
  }
}

TEST_CASE("a job under way stays with the implementation that began it") {
  const auto compared = [](const std::string& source) {
    const Run run = sorting(source).run({"--lockstep", "mckeycutter", "--rtl-from", "part"});
    INFO(run.err);
    CHECK(run.status == 0);
    return run.stats.at("blocks").at("mckeycutter").at("compared");
  };
  CHECK(compared("start; slti x0, s2, 1; wfi; lw t0, 4(s0); slti x0, x0, 2") == 1);
  CHECK(compared("slti x0, s2, 1; start; slti x0, x0, 2; wfi; lw t0, 4(s0)") == 1 + 2000);
}

TEST_CASE("a run may end while Mckeycutter works, and a wait for it when it is idle is a fault") {
  CHECK(sorting("start; li a0, 7; finish a0").run({"--lockstep", "mckeycutter"}).status == 7);
  for (const char* source : {"wfi", "sw zero, 8(s0); start; wfi"}) {
    const Run run = sorting(source).run();
    CHECK(run.status == 123);
    CHECK_THAT(run.err, contains("no interrupt can arrive"));
  }
}

TEST_CASE("Mckeycutter's absence, its bus errors and its bad settings are named") {
  const GuestProgram program = sorting("lb t0, 4(s0)");
  CHECK_THAT(program.run({"--platform", "bare"}).err, contains("has no mckeycutter"));
  CHECK_THAT(program.run().err, contains("only aligned words"));
  for (const Options& options :
       {Options{"--set", "mckeycutter.array_size=100"}, Options{"--set", "mckeycutter.stages=7"}}) {
    const Run run = program.run(options);
    CHECK(run.status == 125);
    CHECK_THAT(run.err, contains(options[1].substr(0, options[1].find('='))));
  }
}

}  // namespace pqvp::test
