// gdb's writes to the registers of devices and blocks.
#include "tests/vp/tools/state/printed.hpp"

namespace pqvp::test {
namespace {

const std::string kRefusal = "Cannot access memory";

// Its loop leaves the kernel behind the core.
GuestProgram idling() {
  return GuestProgram::assembly(R"(
    li t0, 5000
  1: addi t0, t0, -1; bnez t0, 1b
  here:
    li a0, 3
    .data
  letter: .byte 'm')");
}

}  // namespace

TEST_CASE("gdb's stores print, raise interrupts and call the host, in no time") {
  const GuestProgram program = idling();
  const Session session = debug(
      program.elf(),
      {"break *&here", "continue", "set *(char*)0x10000000 = 'u'", "set *(int*)0x10000000 = 'w'",
       "set *(char**)0x102000 = (char*)&letter", "set *(int*)0x102004 = 3",  // SYS_WRITEC
       "set *(int*)0x2000000 = 1", "print/x $mip", "set *(long long*)0x2004000 = 5", "print/x $mip",
       // The UART's empty transmitter is source 10 at the PLIC.
       "set *(int*)0xc000028 = 1", "set *(int*)0xc002000 = 1 << 10", "set *(char*)0x10000001 = 2",
       "print/x $mip", "print *(int*)0xc200004", "print *(int*)0xc200004", "print/x $mip",
       "print *(int*)0x200bff8 == $mcycle / 10", "continue"});
  CHECK(printed(session) == Texts{"0x8", "0x88", "0x888", "10", "10", "0x888", "1"});
  CHECK(session.run.out == "uwm");
  CHECK(session.run.status == 3);
  CHECK(cycles_of(session.run) == cycles_of(program.run()));
}

TEST_CASE("gdb's stores to the finisher reset the platform and end the run") {
  const GuestProgram program = idling();
  const Session session =
      debug(program.elf(),
            {"break *&here", "continue", "set *(int*)0x100000 = 0x7777", "print $pc == &_start",
             "continue", "print $pc == &here", "set *(int*)0x100000 = 0x93333", "continue"});
  CHECK(printed(session) == Texts{"1", "1"});
  CHECK(session.run.status == 9);
}

TEST_CASE("gdb's reads take no word from the TRNG, and its stores there are ignored") {
  const GuestProgram program = GuestProgram::assembly(R"(
    li t0, 5000
  1: addi t0, t0, -1; bnez t0, 1b
  here:
    li t0, 0x103000; lw a0, 4(t0); lw a1, 0(t0); xor a0, a0, a1; andi a0, a0, 63)");
  const Options options = bare_with({"trng.enabled=true", "trng.address=0x103000"});
  const Session session =
      debug(program.elf(),
            {"break *&here", "continue", "x/8wx 0x103000", "set *(int*)0x103004 = 1", "continue"},
            options);
  CHECK(occurrences(session, kRefusal) == 0);
  CHECK(session.run.results() == program.run(options).results());
}

TEST_CASE("gdb is refused the stores that would fault on the core") {
  const GuestProgram program = idling();
  const Texts stores = {"set *(char*)0x2000000 = 1",        "set *(int*)0x30000000 = 1",
                        "set *(short*)0x48000010 = 1",      "set *(int*)0x44000000 = 0",
                        "set *(long long*)0x4003fffc = -1", "set *(long long*)0x87fffffc = -1"};
  Texts commands = stores;
  commands.insert(commands.end(),
                  {"print *(int*)0x4003fffc", "print *(int*)0x87fffffc", "continue"});
  for (const Options& options : implementations_of("csram,mckeycutter")) {
    const Session session = debug(program.elf(), commands, options);
    CHECK(occurrences(session, kRefusal) == stores.size());
    CHECK(printed(session) == Texts{"0", "0"});
    CHECK(session.run.status == 3);
  }
}

TEST_CASE("a host call still cannot write a device") {
  const GuestProgram program = GuestProgram::assembly(R"(
    li a0, 0x15; la a1, block; slli x0, x0, 31; ebreak; srai x0, x0, 7    # SYS_GET_CMDLINE
    li t0, 0x48000010; lw t0, 0(t0); addi a0, a0, 1; or a0, a0, t0
    .data
  block: .word 0x48000010, 64)");
  CHECK(program.run({"--", "abc"}).status == 0);
}

TEST_CASE("gdb issues C-SRAM instructions, for which the firmware does not wait") {
  const GuestProgram program = GuestProgram::assembly(R"(
    li t0, 0x40000000
  here:
    lw a0, 32(t0))");
  for (const Options& options : implementations_of("csram")) {
    const Session session = debug(program.elf(),
                                  {"break *&here", "continue",
                                   "set *(int*)(0x44000000 + (0x90 << 18) + 4) = 21",  // broadcast
                                   "set *(int*)(0x44000000 + (0xb8 << 18) + 8) = 0x10001",  // add
                                   "print (int[4])*0x40000020", "continue"},
                                  options);
    CHECK(printed(session) == Texts{"{42, 42, 42, 42}"});
    CHECK(session.run.status == 42);
    CHECK(cycles_of(session.run) == cycles_of(program.run()));
  }
}

TEST_CASE("gdb starts a job of Mckeycutter, whose interrupt wakes the firmware") {
  const GuestProgram program = GuestProgram::assembly(R"(
    li t0, 1; li t1, 0x0c000000; sw t0, 4 * 12(t1); li t1, 0x0c002000; li t0, 1 << 12; sw t0, 0(t1)
    li t0, 0x800; csrw mie, t0
  here:
    wfi
  woken:
    li a0, 0
    .data
    .balign 64
  words: .word 4, 1, 3, 2)");
  for (const Options& options : implementations_of("mckeycutter")) {
    const Session session =
        debug(program.elf(),
              {"break *&here", "break *&woken", "continue", "set $r = (int*)0x48000000",
               "set $r[4] = (int)&words", "set $r[5] = (int)&words", "set $r[7] = 4",
               "set $r[9] = 2", "set $r[2] = 1", "set $r[0] = 4", "print $r[1]",
               "set $mckeycutter.count = 8", "continue", "print (int[4])words",
               "print $mckeycutter.status", "print $mckeycutter.count", "continue"},
              options);
    CHECK(printed(session) == Texts{"1", "{1, 2, 3, 4}", "2", "4"});
    CHECK(occurrences(session, "Could not write register") == 1);
    CHECK(session.run.status == 0);
  }
}

TEST_CASE("gdb's stores during a job cause no mismatch in lockstep") {
  const GuestProgram program = GuestProgram::assembly(R"(
    li s0, 0x48000000; li t0, 0x80020000; sw t0, 0x10(s0); sw t0, 0x14(s0)
    li t0, 64; sw t0, 0x1c(s0); li t0, 6; sw t0, 0x24(s0); li t0, 4; sw t0, 0(s0)
  poll:
    lw a0, 4(s0); andi t0, a0, 1; bnez t0, poll)");
  const Session session =
      debug(program.elf(), {"break *&poll if (*(int*)0x48000008 = 0)", "continue"},
            {"--lockstep", "mckeycutter"});
  CHECK(session.run.status == 2);  // DONE
}

TEST_CASE("code that gdb rewrites takes effect, although it was translated") {
  const GuestProgram program = GuestProgram::assembly(R"(
    li s1, 2
  again:
    li t0, 5000; li a0, 0
  loop:
    addi a0, a0, 0; addi t0, t0, -1; bnez t0, loop
  between:
    addi s1, s1, -1; bnez s1, again
    li t0, 1000; divu a0, a0, t0)");
  // The immediate of the addi becomes 2.
  const Texts commands = {"break *&between", "continue", "set *((char*)&loop + 2) = 0x25",
                          "continue", "continue"};
  for (const Options& options : {Options{}, bare_with({"ram.wait_states=1"})}) {
    CHECK(debug(program.elf(), commands, options).run.status == 10);
  }
}

}  // namespace pqvp::test
