#include <unistd.h>

#include <csignal>

#include "tests/vp/each_implementation.hpp"

// Reset through the finisher.
namespace pqvp::test {
namespace {

// Runs `first` and resets; after that it runs `second`. A word past the image tells which is due.
GuestProgram booting_twice(const std::string& first, const std::string& second,
                           const std::string& march = "rv32ima") {
  return GuestProgram::assembly(R"(
    li t0, 0x80200000; lw t1, 0(t0); sw t0, 0(t0); bnez t1, second
  )" + first + R"(
    li t0, 0x100000; li t1, 0x7777; sw t1, 0(t0)
    j .
    .data
  name: .asciz "boot"
    .text
  second:
  )" + second,
                                march);
}

// Code that adds 1 to a0 for each of these CSRs that is not zero.
std::string count_set_csrs(const std::string& names) {
  return ".irp csr, " + names + "\n csrr t0, \\csr; snez t0, t0; add a0, a0, t0\n.endr\n";
}

const std::string kResetsForEver = R"(
  li t0, 0x10000000; sb t0, 0(t0); li t0, 0x100000; li t1, 0x7777; sw t1, 0(t0)
)";

}  // namespace

TEST_CASE("a reset loads .data and .bss again and keeps other memory, as on QEMU") {
  const GuestProgram program = booting_twice(R"(
    li t1, 9; sw t1, number, t0; sw t1, zeroed, t0
    .data; .balign 4; number: .word 3
    .bss; .balign 4; zeroed: .word 0
    .text
  )",
                                             "lw a0, number; lw t0, zeroed; add a0, a0, t0");
  CHECK(run_qemu(program.elf()).status == 3);
  CHECK(run_in_each_implementation("core", program).status == 3);
  CHECK(run_in_each_implementation("cache", program).status == 3);
}

TEST_CASE("a reset keeps .noinit, and code that was overwritten runs as it was loaded") {
  const GuestProgram program = booting_twice(R"(
    li t1, 40; sw t1, kept, t0
    lw t1, other; sw t1, hot, t0; fence.i
    li s0, 100; 1: call hot; addi s0, s0, -1; bnez s0, 1b
    .section .noinit, "aw", @nobits; .balign 4; kept: .word 0
    .text
  )",
                                             R"(
    call hot; lw t0, kept; add a0, a0, t0; finish a0
  hot: li a0, 1; ret
  other: li a0, 2
  )");
  CHECK(run_in_each_implementation("core", program).status == 41);
}

TEST_CASE("a reset clears registers and CSRs, while the run's totals go on") {
  const GuestProgram program = booting_twice(
      R"(
    li t0, 1000; 1: addi t0, t0, -1; bnez t0, 1b
    li a0, 0x80; .irp csr, mie, mtvec, mscratch, mepc, mtval, mhpmevent3, mstatus
    csrw \csr, a0
    .endr
    csrwi mcause, 2; csrwi mcountinhibit, 4; lr.w t0, (sp)
  )",
      count_set_csrs("mie, mtvec, mscratch, mepc, mcause, mtval, mhpmevent3, mcountinhibit") + R"(
    csrr t0, mstatus; andi t0, t0, 0x88; add a0, a0, t0
    sc.w t0, x0, (sp); seqz t0, t0; add a0, a0, t0
    .irp csr, mcycle, minstret, time
    csrr t0, \csr; addi t0, t0, -1; sltiu t0, t0, 100; seqz t0, t0; add a0, a0, t0
    .endr
  )");
  const Run run = run_in_each_implementation("core", program);
  CHECK(run.status == 0);
  CHECK(run.stats.at("instructions") > 2000);
}

TEST_CASE("a reset unlocks the PMP, and leaves user mode") {
  const GuestProgram program = booting_twice(
      R"(
    li t0, -1; csrw pmpaddr0, t0; li t0, 0x9f; csrw pmpcfg0, t0
    la t0, 1f; csrw mepc, t0; csrw mstatus, zero; mret
  1:
  )",
      count_set_csrs("pmpcfg0, pmpaddr0") + "csrwi pmpaddr0, 7; csrr t0, pmpaddr0; add a0, a0, t0");
  const Options settings = bare_with({"core.pmp_regions=4", "core.user_mode=true"});
  CHECK(run_in_each_implementation("core", program, settings).status == 7);
}

TEST_CASE("a reset returns the devices to power-on, with their interrupts low") {
  const std::string addresses =
      "li s0, 0x10000000; li s1, 0x2000000; li s2, 0x2004000; li s3, 0xc000000; li s4, 0xc002000\n";
  const GuestProgram program = booting_twice(addresses + R"(
    li t0, 2; sb t0, 1(s0); sb t0, 7(s0); li t0, 1; sw t0, 0(s1); sw x0, 0(s2); sw x0, 4(s2)
    sw t0, 40(s3); li t0, 1 << 10; sw t0, 0(s4)
    li t1, 0x888; 1: csrr t0, mip; bne t0, t1, 1b
  )",
                                             addresses + count_set_csrs("mip") + R"(
    lbu t0, 1(s0); or a0, a0, t0; lbu t0, 7(s0); or a0, a0, t0; lw t0, 0(s1); or a0, a0, t0
    lw t0, 0(s2); not t0, t0; or a0, a0, t0; lw t0, 40(s3); or a0, a0, t0
    lw t0, 0(s4); or a0, a0, t0; li t0, 0xc001000; lw t0, 0(t0); or a0, a0, t0; snez a0, a0
  )");
  CHECK(run_in_each_implementation("core", program).status == 0);
}

TEST_CASE("a reset clears the coprocessors, and keeps the C-SRAM's lines") {
  const GuestProgram program = booting_twice(R"(
    li t0, 5; .insn r 0x0b, 2, 0, x0, x0, t0     # tyrca.keccak.write
    li t1, 0x40000000; sw t0, 16(t1); li t1, 0x44000000 + (0x78 << 18); li t0, 1; sw t0, 0(t1)
    li t0, 0x200; csrs mstatus, t0; vsetivli x0, 4, e32, m1, ta, ma; vmv.v.i v1, 7
  )",
                                             R"(
    .insn r 0x0b, 2, 2, a0, x0, x0               # tyrca.keccak.read
    csrr t0, mstatus; andi t0, t0, 0x600; snez t0, t0; add a0, a0, t0
    li t0, 0x200; csrs mstatus, t0; csrr t0, vl; add a0, a0, t0
    vsetivli x0, 4, e32, m1, ta, ma; vmv.x.s t0, v1; add a0, a0, t0
    li t1, 0x40000000; lw t0, 0(t1); add a0, a0, t0
  )",
                                             "rv32ima_zve32x");
  for (const char* const block : {"tyrca", "vector", "csram"}) {
    CHECK(run_in_each_implementation(block, program).status == 5);
  }
  CHECK(program.run({"--lockstep", "all", "--stalls", "3"}).status == 5);
}

TEST_CASE("a reset abandons Mckeycutter's job at any point, and it can work again") {
  const std::string start = R"(
    li s0, 0x48000000; li s1, 0x80020000; mv t0, s1; li t1, 256
  1: sw t1, 0(t0); addi t0, t0, 4; addi t1, t1, -1; bnez t1, 1b
    sw s1, 0x10(s0); sw s1, 0x14(s0); li t0, 256; sw t0, 0x1c(s0); li t0, 8; sw t0, 0x24(s0)
    li t0, 1; sw t0, 8(s0); li t0, 4; sw t0, 0(s0)
  )";
  const std::string again = R"(
    li s0, 0x48000000; lw a0, 4(s0); lw t0, 8(s0); or a0, a0, t0; lw t0, 0x1c(s0); or a0, a0, t0
    li t0, 0xc001000; lw t0, 0(t0); or a0, a0, t0; snez a0, a0
  )" + start + "2: lw t0, 4(s0); andi t0, t0, 1; bnez t0, 2b; lw t0, 36(s1); add a0, a0, t0";
  for (const char* const rounds : {"1", "40", "250", "2000"}) {
    const GuestProgram program =
        booting_twice(start + "li t0, " + rounds + "; 2: addi t0, t0, -1; bnez t0, 2b", again);
    for (const Options& options :
         {Options{}, Options{"--rtl", "mckeycutter"}, Options{"--lockstep", "all"}}) {
      const Run run = program.run(options);
      INFO(rounds << " rounds: " << run.err);
      CHECK(run.status == 10);
    }
  }
}

TEST_CASE("a reset ends open regions, and with them the RTL of --rtl-from") {
  const GuestProgram program =
      booting_twice("la t0, name; slti x0, t0, 1; slti x0, t0, 1; sw t0, 0(sp)",
                    "la t0, name; slti x0, t0, 1; lw a0, 0(sp); slti x0, x0, 2; sub a0, a0, t0");
  const Run model = run_in_each_implementation("core", program);
  CHECK(model.stats.at("regions").at("boot").at("calls") == 2);
  CHECK(model.stats.at("regions").at("boot/boot").at("calls") == 1);
  const Run switched = program.run({"--lockstep", "all", "--rtl-from", "boot"});
  INFO(switched.err);
  CHECK(switched.status == 0);
}

TEST_CASE("after a reset, secrets are left only in memory") {
  const std::string hide = "li t0, 4; slt x0, sp, t0; lw s1, 0(sp); .insn r 0x0b, 2, 0, x0, x0, s1";
  const std::string use = ".insn r 0x0b, 2, 2, t0, x0, x0; beq t0, s1, 1f; 1:";
  CHECK(booting_twice(hide + ";" + use, "").run({"--check-leaks"}).status == 121);
  CHECK(booting_twice(hide, use).run({"--check-leaks"}).status == 0);
  CHECK(booting_twice(hide, "lw s1, 0(sp);" + use).run({"--check-leaks"}).status == 121);
}

TEST_CASE("firmware that resets for ever obeys --max-cycles and Ctrl-C") {
  const GuestProgram program = GuestProgram::assembly(kResetsForEver);
  const Run limited = program.run({"--platform", "bare", "--max-cycles", "1000"});
  CHECK(limited.stats.at("stop") == "limit");
  CHECK(limited.out.size() > 90);
  CHECK(program.run({"--lockstep", "all", "--max-cycles", "1000"}).stats.at("stop") == "limit");

  const auto interrupt = [](int pid, const std::filesystem::path& output) {
    while (std::filesystem::file_size(output) == 0) usleep(1000);
    kill(pid, SIGINT);
  };
  CHECK(program.run({}, {.while_running = interrupt}).stats.at("stop") == "interrupted");
}

}  // namespace pqvp::test
