#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"

namespace pqvp::test {
namespace {

std::string fault_of(const GuestProgram& program, const std::vector<std::string>& options = {}) {
  const Run run = program.run(options);
  CHECK(run.status == 123);
  CHECK(run.stats.at("stop") == "fault");
  CHECK(run.out.empty());
  CHECK(program.run({"--engine", "interpret", "--platform", run.stats.at("platform")}).results() ==
        run.results());
  // The RTL's cycle counts differ a little, so compare the messages only up to "at cycle".
  const Run rtl = program.run({"--lockstep", "core", "--platform", run.stats.at("platform")});
  CHECK(rtl.status == 123);
  CHECK(rtl.err.substr(0, rtl.err.find("at cycle")) == run.err.substr(0, run.err.find("at cycle")));
  return run.err;
}

std::string fault_of(const std::string& assembly, const std::vector<std::string>& options = {}) {
  return fault_of(GuestProgram::assembly(assembly), options);
}

std::string with_handler(const std::string& handler, const std::string& body) {
  return "la t0, handler; csrw mtvec, t0\n" + body + "\nhandler:\n" + handler;
}

void interrupt_after_output(int pid, const std::filesystem::path& output) {
  while (std::filesystem::file_size(output) == 0) usleep(1000);
  kill(pid, SIGINT);
}

const std::string kPrintsForEver = R"(
    li t0, 0x10000000; li t1, 'x'
  1:
    sb t1, 0(t0)
    j 1b
)";

}  // namespace

TEST_CASE("the firmware's exit code is the status, and failure never becomes 0") {
  for (const auto& [code, status] : {std::pair{0, 0}, {7, 7}, {255, 255}, {256, 1}, {513, 1}}) {
    const Run run = GuestProgram::assembly("li a0, " + std::to_string(code)).run({"--quiet"});
    CHECK(run.status == status);
    CHECK(run.stats.at("stop") == "exit");
    CHECK(run.stats.at("exit_code") == status);
    CHECK(run.err.empty());
  }
}

TEST_CASE("an illegal access to a CSR names it and says what is wrong") {
  CHECK_THAT(fault_of("csrw satp, zero"), contains("This core has no CSR satp."));
  CHECK_THAT(fault_of("csrr a0, pmpaddr7"), contains("csrrs a0, pmpaddr7, zero"));
  CHECK_THAT(fault_of("csrw 0xfc0, zero"), contains("This core has no CSR 0xfc0."));
  CHECK_THAT(fault_of("csrwi cycle, 0"), contains("The CSR cycle is read-only."));
}

TEST_CASE("a null pointer is reported with cause, address, instruction, function and line") {
  const std::string message = fault_of(GuestProgram::c(R"(
    static inline __attribute__((always_inline)) void poke(volatile int* p) {
      p[2] = 1;
    }
    __attribute__((noinline)) void clumsy(int* p) { poke(p); }
    int* volatile nothing;
    int main(void) { __asm__(".word 0x30501073"); /* csrw mtvec, zero */ clumsy(nothing); }
  )"));
  CHECK_THAT(message, contains("store access fault at address 0x00000008") && contains(": sw ") &&
                          contains("in poke at ") && contains("program.c:3") &&
                          contains("inlined in clumsy") && contains("null pointer"));
}

TEST_CASE("the first bytes after a relaxed assembly file keep their source line") {
  const ScratchDir folder;
  write_file(folder / "start.S", ".globl _start\n_start:\n.rept 20\ncall main\n.endr\n");
  write_file(folder / "main.c", "\nint main(void) { __asm__ volatile(\"unimp\"); return 0; }\n");
  cross_compile({"-march=rv32imac", "-mabi=ilp32", "-g", "-O1", "-nostdlib",
                 "-Wl,-Ttext=0x80000000", folder / "start.S", folder / "main.c", "-o",
                 folder / "t.elf"});
  CHECK_THAT(run_with_stats(folder / "t.elf").err, contains("in main at") && contains("main.c:2"));
}

TEST_CASE("C++ names are readable in faults, traces and profiles") {
  const ScratchDir folder;
  write_file(folder / "t.cpp", R"(
    namespace ring {
    [[gnu::always_inline]] inline int peek(int at) { return *(volatile int*)at; }
    template <int N> [[gnu::noinline]] int stop(int at) { asm volatile("nop"); return peek(at + N); }
    }
    extern "C" int f() { return ring::stop<4>(0) + 1; }
    asm(".globl _start; _start: li sp, 0x80100000; call f");
  )");
  cross_compile({"-march=rv32im", "-mabi=ilp32", "-g", "-O1", "-nostdlib", "-fno-exceptions",
                 "-Wl,-Ttext=0x80000000", folder / "t.cpp", "-o", folder / "t.elf"});
  const Run run = run_with_stats(folder / "t.elf",
                                 {"--trace", folder / "trace", "--profile", folder / "profile"});
  CHECK_THAT(run.err,
             contains("in ring::peek(int) at") && contains("inlined in int ring::stop<4>(int)"));
  for (const char* file : {"trace", "profile"}) {
    CHECK_THAT(read_file(folder / file), contains("ring::stop<4>") && !contains("float"));
  }
}

TEST_CASE("a stack overflow and a wild jump are named") {
  CHECK_THAT(fault_of("li sp, 0x80000000; addi sp, sp, -16; sw ra, 12(sp)"),
             contains("stack overflow"));
  CHECK_THAT(fault_of("caller: jalr zero"),
             contains("instruction access fault") && contains("last called from caller"));
}

TEST_CASE("a handler that cannot work is a fault that names the first trap") {
  CHECK_THAT(fault_of(with_handler("addi sp, sp, -16; sw ra, 0(sp)", "li sp, 0x70000000; ecall")),
             contains("fault: environment call") && contains("traps in turn"));
  CHECK_THAT(fault_of(with_handler(".word 0", "ebreak")),
             contains("fault: breakpoint") && contains("illegal instruction"));
  CHECK_THAT(fault_of(with_handler("j .", "lw a0, 0(zero)")),
             contains("fault: load access fault") && contains("stuck"));
  CHECK_THAT(fault_of(with_handler("mret", "lw a0, 0(zero)")), contains("advance mepc"));
}

TEST_CASE("a handler that works may be entered any number of times") {
  const std::string loop = "li s0, 1000; 1: .word 0; addi s0, s0, -1; bnez s0, 1b; finish zero";
  for (const char* back : {"csrw mepc, t0; mret", "jr t0"}) {
    const std::string handler = std::string("csrr t0, mepc; addi t0, t0, 4; ") + back;
    CHECK(GuestProgram::assembly(with_handler(handler, loop)).run().status == 0);
  }
}

TEST_CASE("an interrupt with no handler is named as one") {
  CHECK_THAT(fault_of("li t0, 0x02000000; li t1, 1; sw t1, 0(t0); csrsi mie, 8; csrsi mstatus, 8; "
                      "1: nop; j 1b"),
             contains("fault: software interrupt") && contains("no trap handler"));
}

TEST_CASE("an instruction of a missing block names the block") {
  CHECK_THAT(fault_of(".insn r 0x0b, 0, 0, a0, a1, a2", {"--platform", "bare"}),
             contains("tyrca.ring.low a0, a1, a2") && contains("'bare' has no tyrca"));
  CHECK_THAT(fault_of("li a1, 50; .insn r 0x0b, 2, 2, a0, a1, x0"), contains("tyrca rejected"));
}

TEST_CASE("an instruction of an extension that is off names the setting") {
  const GuestProgram program = GuestProgram::assembly("li a0, 6; clmul a0, a0, a0", "rv32im_zbc");
  CHECK_THAT(fault_of(program), contains("clmul a0, a0, a0") && contains("core.isa=rv32imac_zbc"));
  CHECK(program.run({"--set", "core.isa=RV32IMAC_Zicsr_Zbc"}).status == 20);
}

TEST_CASE("a wait that nothing can end is a fault at once") {
  CHECK_THAT(fault_of("sleeper: wfi"), contains("wfi, and no interrupt") && contains("in sleeper"));
  CHECK_THAT(fault_of("li t0, 0x888; csrw mie, t0; csrsi mstatus, 8; wfi"), contains("wfi"));
  for (const char* loop : {"j .", "beq a0, a0, .", "la t0, 1f; 1: jr t0"}) {
    CHECK_THAT(fault_of(loop), contains("a jump to itself"));
  }
  // The timer runs, but its interrupt is masked.
  const std::string masked = "li t0, 0x02004000; sw zero, 4(t0); csrsi mie, 8; csrsi mstatus, 8; ";
  CHECK_THAT(fault_of(masked + "wfi", {"--max-cycles", "1000"}), contains("wfi"));
  CHECK_THAT(fault_of(masked + "j .", {"--max-cycles", "1000"}), contains("a jump to itself"));
}

TEST_CASE("the cycle limit stops at the first instruction boundary at or past it") {
  const GuestProgram program = GuestProgram::assembly("1: nop; j 1b");
  for (const char* engine : {"translate", "interpret"}) {
    const Run run = program.run({"--max-cycles", "300003", "--engine", engine});
    CHECK(run.status == 124);
    CHECK(run.stats.at("stop") == "limit");
    CHECK(run.stats.at("cycles") == 300004);
    CHECK(run.stats.at("instructions") == 200003);
  }
}

TEST_CASE("Ctrl-C ends the run with its stats written") {
  const Run run =
      GuestProgram::assembly(kPrintsForEver).run({}, {.while_running = interrupt_after_output});
  CHECK(run.status == 130);
  CHECK(run.stats.at("stop") == "interrupted");
  CHECK(run.stats.at("cycles") > 0);
}

// Each of these runs would take seconds to reach the end of its quantum.
TEST_CASE("Ctrl-C does not wait for the end of the quantum") {
  using Words = std::vector<std::string>;
  Words options =
      GENERATE(Words{"--rtl", "core"}, Words{"--lockstep", "all"}, Words{"--check-leaks"});
  options.insert(options.end(), {"--set", "simulation.quantum=100000000"});
  // One write fills the buffer of standard output, which shows that the run has begun.
  const Run run = GuestProgram::assembly(R"(
    li t0, 1; sw t0, 0(sp); sw sp, 4(sp); li t0, 0x10000; sw t0, 8(sp)
    li a0, 5; mv a1, sp; slli x0, x0, 31; ebreak; srai x0, x0, 7
  1: addi a0, a0, 1; j 1b
  )")
                      .run(options, {.while_running = interrupt_after_output});
  CHECK(run.status == 130);
  CHECK(run.stats.at("cycles") < 100'000'000);
}

TEST_CASE("Ctrl-C ends a wait for the reader of an output") {
  const ScratchDir folder;
  REQUIRE(mkfifo((folder / "unread").c_str(), 0600) == 0);
  const Run run =
      GuestProgram::assembly(kPrintsForEver)
          .run({"--timeline", folder / "unread"}, {.while_running = interrupt_after_output});
  CHECK(run.status == 130);
  CHECK(run.stats.at("stop") == "interrupted");
}

TEST_CASE("Ctrl-C ends a wait for input") {
  const GuestProgram program =
      GuestProgram::c("#include <stdio.h>\nint main(void) { puts(\"?\"); getchar(); return 0; }");
  const ScratchDir folder;
  REQUIRE(mkfifo((folder / "silent").c_str(), 0600) == 0);
  const Outcome outcome = run_program(
      {"sh", "-c", R"(exec "$0" run "$1" <>"$2")", PQVP_PROGRAM, program.elf(), folder / "silent"},
      {.while_running = interrupt_after_output});
  CHECK(outcome.status == 130);
}

TEST_CASE("a trace that cannot be written ends the run") {
  CHECK(GuestProgram::assembly("1: nop; j 1b").run({"--trace", "/dev/full"}).status == 125);
}

TEST_CASE("output that cannot be written ends the run") {
  const GuestProgram program = GuestProgram::assembly(kPrintsForEver);
  const Outcome outcome =
      run_program({"sh", "-c", R"("$0" run "$1" >/dev/full)", PQVP_PROGRAM, program.elf()});
  CHECK(outcome.status == 130);
  CHECK_THAT(outcome.err, contains("cannot write to standard output"));
}

}  // namespace pqvp::test
