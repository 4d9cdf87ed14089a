// Sessions with the real gdb.
#include <csignal>

#include "tests/vp/tools/gdb/session.hpp"

namespace pqvp::test {
namespace {

// Its loop is long enough to be translated before anything happens in it.
GuestProgram counting() {
  return GuestProgram::c(R"(volatile int total, rare, limit = 7;
    int twice(int n) {
      int sum = n + n;
      return sum;
    }
    int main(void) {
      for (int i = 0; i < 100000; i++) {
        total++;
        if (i == 90000) rare = twice(21);
        if (i == 95000) total += limit;
      }
      return rare;
    })",
                         {"-O0"});
}

GuestProgram with_vectors() {
  return GuestProgram::assembly(R"(
    li t0, 0x200; csrs mstatus, t0; la s0, words
    vsetivli x0, 4, e32, m1, ta, ma; vle32.v v3, (s0)
  loaded:
    vadd.vv v3, v3, v3; vse32.v v3, (s0)
  stored:
    lw a0, 0(s0)
    .data
    .balign 4
  words: .word 1, 2, 3, 4)",
                                "rv32ima_zve32x");
}

}  // namespace

TEST_CASE("gdb breaks, steps, finishes and changes no cycle count") {
  const GuestProgram program = counting();
  for (const char* engine : {"translate", "interpret"}) {
    const Session session = debug(program.elf(),
                                  {"break twice", "continue", "backtrace", "next", "print sum",
                                   "finish", "delete", "next", "step", "stepi", "continue"},
                                  {"--engine", engine});
    check_transcript(session, {"Breakpoint 1, twice (n=21)", "in main ()", "return sum;", "= 42",
                               "Value returned is $2 = 42", "i == 95000", "exited with code 052"});
    CHECK(session.run.results() == program.run().results());
  }
}

TEST_CASE("gdb's watchpoints see reads and writes in hot code") {
  const GuestProgram program = counting();
  const Session session =
      debug(program.elf(),
            {"tbreak main", "continue", "watch rare", "rwatch limit", "continue", "print i",
             "continue", "print i", "delete", "awatch total", "continue", "delete", "continue"});
  check_transcript(session, {"New value = 42", "= 90000", "Value = 7", "= 95000", "Value = 95001",
                             "exited with code 052"});
  CHECK(session.run.results() == program.run().results());
}

TEST_CASE("gdb reads and writes the PMP and the privilege level") {
  const GuestProgram program = GuestProgram::assembly(R"(
    li t0, -1; csrw pmpaddr0, t0; csrwi pmpcfg0, 0x1f; la t0, task; csrw mepc, t0; mret
  task:
    csrr a0, pmpaddr1)");
  const Session session = debug(program.elf(),
                                {"break *task", "continue", "print $priv", "print/x $pmpcfg0",
                                 "set $pmpaddr1 = 9", "set $priv = 3", "continue"},
                                {"--set", "core.user_mode=true", "--set", "core.pmp_regions=2"});
  check_transcript(session, {"$1 = 0", "$2 = 0x1f", "exited with code 011"});
}

TEST_CASE("gdb breaks at any address, also in code that is translated already") {
  const GuestProgram program = GuestProgram::assembly(R"(
    li s1, 2
  again:
    li t0, 50000
  loop:
    addi a1, a1, 1
  inside:
    addi t0, t0, -1; bnez t0, loop
  between:
    addi s1, s1, -1; bnez s1, again
    li a0, 0)",
                                                      "rv32imac");
  const Session session =
      debug(program.elf(), {"break *&between", "continue", "hbreak *&inside", "continue",
                            "print $a1", "continue", "print $a1", "delete", "continue"});
  check_transcript(session, {"= 50001", "= 50002", "exited normally"});
  CHECK(session.run.results() == program.run().results());
}

TEST_CASE("gdb changes variables, calls functions and loads the program again") {
  const GuestProgram program = counting();
  check_transcript(debug(program.elf(), {"break twice", "continue", "delete", "print twice(4)",
                                         "load", "print $pc == &_start", "break twice", "continue",
                                         "print total", "set var n = 3", "continue"}),
                   {"= 8", "Transfer rate", "= 1", "= 90001", "exited with code 06"});
}

TEST_CASE("gdb reads and writes CSRs and vector registers, also in the RTL") {
  const GuestProgram program = with_vectors();
  for (const Options& options :
       {Options{}, {"--rtl", "vector,cache"}, Options{"--lockstep", "vector,cache"}}) {
    check_transcript(
        debug(program.elf(),
              {"break *&loaded", "continue", "print $v3.w", "print $vl", "set $mscratch = 77",
               "maint flush register-cache", "print $mscratch", "set $v3.w[0] = 5",
               "watch *((int*)&words + 3)", "continue", "print (int[4])words", "continue"},
              options),
        {"= {1, 2, 3, 4}", "= 4", "= 77", "New value = 8", "= {10, 4, 6, 8}",
         "exited with code 012"});
  }
}

TEST_CASE("gdb sees what the cache's and the C-SRAM's instructions write") {
  const GuestProgram program = GuestProgram::assembly(R"(
    li s0, 0x80200000; li s1, 1
    .insn r4 0x43, 6, 0, x0, s1, x0, s0    # cset
    li s2, 1
    li t0, 0x40000000; sw s1, 0(t0)
    li s2, 2
    li a0, 0)");
  check_transcript(debug(program.elf(), {"watch *(int*)0x80200010", "watch *(int*)0x40000000",
                                         "continue", "print $s2", "continue", "print $s2"}),
                   {"New value = -1", "New value = 1", "= 1"});
}

TEST_CASE("gdb's monitor gives cycles, counters and regions beside RTL") {
  const std::string image = PQVP_IMAGE_DIR "/hqc-128-tyrca-paper.elf";
  const Session session =
      debug(image,
            {"monitor cycles", "break kem_decaps", "continue", "monitor counters tyrca",
             "monitor counters tyrka", "monitor regions", "monitor nonsense", "delete", "continue"},
            {"--lockstep", "tyrca"});
  check_transcript(session, {"0 cycles, 0 instructions", "tyrca.keccak_permutations", "'tyrca'",
                             "in no region", "keypair: ", "monitor cycles", "exited normally"});
  CHECK(session.run.results() == run_with_stats(image).results());
}

TEST_CASE("a fault stops in gdb") {
  const GuestProgram program = GuestProgram::assembly("li a1, 99\ncrash: lw a0, 0(zero)");
  const Session session = debug(program.elf(), {"continue", "x/i $pc", "print $a1", "continue"});
  check_transcript(session, {"load access fault", "SIGSEGV", "<crash>", "= 99"});
  CHECK(session.run.results() == program.run().results());
}

TEST_CASE("Ctrl-C in gdb stops the firmware") {
  const GuestProgram program = GuestProgram::assembly(R"(
    li s1, 1; li t0, 0x10000000; li t1, '\n'; sb t1, 0(t0)
  spin:
    addi a1, a1, 1; bnez s1, spin
    li a0, 7)");
  const auto interrupt = [](int pid, const std::filesystem::path& out) {
    await_text(out, "go on");
    run_program({"sleep", "1"});
    kill(pid, SIGINT);
  };
  check_transcript(debug(program.elf(), {"echo go on\\n", "continue", "set $s1 = 0", "continue"},
                         {}, {.while_running = interrupt}),
                   {"SIGINT", "exited with code 07"});
}

TEST_CASE("the firmware runs on when gdb leaves, unless it is killed") {
  const GuestProgram program = counting();
  CHECK(debug(program.elf(), {"break twice", "continue"}).run.results() == program.run().results());
  CHECK(debug(program.elf(), {"kill"}).run.status == 130);
}

}  // namespace pqvp::test
