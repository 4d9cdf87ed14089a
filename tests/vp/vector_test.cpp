#include "tests/vp/each_implementation.hpp"

// The vector unit as firmware meets it, in each implementation and with either core.
namespace pqvp::test {
namespace {

constexpr std::string_view kEnable = "li t0, 0x200; csrs mstatus, t0\n";

GuestProgram vector_program(const std::string& source, std::string_view prologue = kEnable) {
  return GuestProgram::assembly(std::string(prologue) + source, "rv32ima_zve32x");
}

// Runs each implementation of the vector unit, then the core and then all blocks in lockstep.
Run run_everywhere(const GuestProgram& program) {
  Run model = run_in_each_implementation("vector", program);
  for (const char* blocks : {"core", "all"}) {
    const Run run = program.run({"--lockstep", blocks});
    INFO(run.err);
    CHECK(run.status == model.status);
    CHECK(run.counters("vector") == model.counters("vector"));
  }
  return model;
}

// Sums the words of an array that it has just made and doubled, over and over: 2 * (0 + ... + 99).
// Its scalar loads share the cache's lines with the vector unit's.
const std::string kSumming = R"(
  la s2, name; li s0, 60; li s1, 0x80000; add s1, s1, sp
1: li a1, 100; mv a2, sp; li a3, 0
  vsetivli zero, 1, e32, m1, ta, ma; vmv.s.x v1, zero
  slti x0, s2, 1
2: vsetvli t0, a1, e32, m8, ta, ma
  vid.v v8; vadd.vx v8, v8, a3
  lw t2, 0(s1)
  vse32.v v8, (a2); vle32.v v16, (a2)
  lw t3, 4(s1)
  vadd.vv v8, v8, v16; vredsum.vs v1, v8, v1
  add a3, a3, t0; sub a1, a1, t0; slli t0, t0, 2; add a2, a2, t0; bnez a1, 2b
  slti x0, x0, 2
  addi s0, s0, -1; bnez s0, 1b
  vmv.x.s a0, v1; li t0, 9900; sub a0, a0, t0; snez a0, a0
  .data
name: .asciz "sum"
)";

}  // namespace

TEST_CASE("a vector loop gives the same sum and cycles in every implementation") {
  const GuestProgram program = vector_program(kSumming);
  CHECK(run_everywhere(program).status == 0);
  CHECK(program.run({"--rtl", "cache"}).results() == program.run().results());
  for (const Options& options :
       {Options{"--lockstep", "vector", "--rtl-from", "sum"},
        Options{"--rtl", "core,vector", "--rtl-from", "sum"},
        Options{"--lockstep", "all", "--stalls", "9"}, Options{"--set", "vector.vlen=32"},
        Options{"--set", "vector.vlen=4096"}}) {
    CHECK(program.run(options).status == 0);
  }
}

TEST_CASE("lanes and the port's width set a vector instruction's time") {
  const GuestProgram program = vector_program(R"(
    vsetvli t0, zero, e32, m8, ta, ma; addi t0, sp, 4
    vle32.v v8, (t0); vxor.vv v8, v8, v8
  )");
  const auto busy_cycles = [&](const char* setting) {
    return program.run({"--platform", "bare", "--set", "vector.enabled=true", "--set", setting})
        .counters("vector")
        .at("busy_cycles");
  };
  CHECK(busy_cycles("vector.lanes=4") == 1 + (1 + 32) + 8);
  CHECK(busy_cycles("vector.lanes=1") == 1 + (1 + 32) + 32);
  CHECK(busy_cycles("vector.port_width=128") == 1 + (1 + 9) + 8);
  CHECK(busy_cycles("vector.vlen=256") == 1 + (1 + 64) + 16);
}

TEST_CASE("mstatus.VS gates the vector unit, and any use makes it dirty") {
  const GuestProgram program = vector_program(R"(
    .macro expect status; csrr t0, mstatus; li t1, \status | 0x1880; addi a0, a0, 1
      beq t0, t1, 3f; finish a0; 3:
    .endm
    la t0, handler; csrw mtvec, t0; li s1, 0x400
    csrr t2, vlenb; expect 0
    csrs mstatus, s1; expect 0x400
    vadd.vv v1, v2, v3; expect 0x400          # Rejected, since vill is set.
    vsetivli t2, 1, e8, m1, ta, ma; expect 0x80000600
    li s1, 0x600; csrc mstatus, s1; vadd.vv v1, v2, v3; expect 0
    addi a0, s11, -3
    finish a0
  handler: addi s11, s11, 1; csrr t6, mepc; addi t6, t6, 4; csrw mepc, t6; mret
  )",
                                              "");
  const Run run = run_everywhere(program);
  CHECK(run.status == 0);
  CHECK(run.counters("vector").at("rejected") == 1);
}

TEST_CASE("a vector instruction that cannot run says why") {
  const std::string add = "vadd.vv v1, v2, v4";
  CHECK_THAT(vector_program(add, "").run().err, contains(add) && contains("set mstatus.VS"));
  CHECK_THAT(vector_program(add).run().err, contains("vtype.vill"));
  CHECK_THAT(vector_program("vsetivli t0, 1, e8, m2, ta, ma;" + add).run().err,
             contains("misaligned"));
  for (const std::string& source : {add, std::string("csrr a0, vlenb")}) {
    for (const char* option : {"--quiet", "--lockstep=core"}) {
      CHECK_THAT(vector_program(source).run({"--platform", "bare", option}).err,
                 contains("has no vector"));
    }
  }
  const Run lacking =
      vector_program("vsetivli t0, 1, e8, m1, ta, ma; vdiv.vv v1, v2, v3").run({"--rtl", "vector"});
  CHECK(lacking.status == 122);
  CHECK_THAT(lacking.err, contains("lacks vdiv.vv"));
}

TEST_CASE("interrupts land on the same vector instruction with either engine") {
  const GuestProgram program = vector_program(R"(
    la t0, handler; csrw mtvec, t0
    li t0, 0x02004000; sw zero, 4(t0); sw zero, 0(t0)
    li t0, 0x80; csrw mie, t0; csrsi mstatus, 8
  )" + kSumming + R"(
    .text
    csrci mstatus, 8; li t0, 0x10000000
    .rept 4; sb s11, 0(t0); srli s11, s11, 8; .endr
    finish a0
  handler:
    li t5, 0x0200bff8; lw t6, 0(t5); addi t6, t6, 53; li t5, 0x02004000; sw t6, 0(t5)
    csrr t6, mepc; add s11, s11, t6
    mret
  )");
  const Run translated = program.run({"--set", "simulation.translate_after=0"});
  CHECK(translated.status == 0);
  CHECK(program.run({"--engine", "interpret"}).results() == translated.results());
  CHECK(program.run({"--rtl", "cache"}).results() == translated.results());
}

}  // namespace pqvp::test
