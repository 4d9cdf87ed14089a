// The blocks' named state, as registers in gdb.
#include "tests/vp/tools/state/printed.hpp"

namespace pqvp::test {

TEST_CASE("gdb reads and writes TYRCA's state") {
  const GuestProgram program = GuestProgram::assembly(R"(
    li t0, 49; li t1, 77; .insn r 0x0b, 2, 0, x0, t0, t1    # tyrca.keccak.write
    .insn r 0x0b, 3, 2, x0, t0, t1    # tyrca.state.write.tu
  here:
    li t0, 3; .insn r 0x0b, 2, 2, a0, t0, x0    # tyrca.keccak.read
    .insn r 0x0b, 3, 6, a1, x0, x0    # tyrca.state.read.a
    add a0, a0, a1)");
  for (const Options& options : implementations_of("tyrca")) {
    const Session session =
        debug(program.elf(),
              {"break *&here", "continue", "print $tyrca.keccak[49]", "print $tyrca.t",
               "print $tyrca.u", "set var $tyrca.keccak[3] = 40", "set var $tyrca.a_high = 2",
               "info registers", "info registers tyrca", "continue"},
              options);
    CHECK(printed(session) == Texts{"77", "49", "77"});
    CHECK(occurrences(session, "\ntyrca ") == 1);
    CHECK(session.run.status == 42);
    CHECK(cycles_of(session.run) == cycles_of(program.run()));
  }
}

TEST_CASE("gdb reads the cache's state, and writes only what the cache could hold") {
  const GuestProgram program = GuestProgram::assembly(R"(
    li s0, 0x8007ffc0; sw s0, 0(s0)
  here:
    li t0, 3; .insn r4 0x43, 7, 0, a0, t0, x0, x0    # cinfo: the width
    lw t0, 0(s0); xor t0, t0, s0; or a0, a0, t0)");
  for (const Options& options : implementations_of("cache")) {
    const Session session =
        debug(program.elf(),
              {"break *&here", "continue", "print/x $cache_7.tag[1023]", "set $cache_0.tag[1] = 3",
               "set $cache.width = 0", "set $cache.width = 33", "print $cache.width",
               "set $cache.width = 13", "continue"},
              options);
    CHECK(printed(session) == Texts{"0x8007ffc3", "1"});
    CHECK(occurrences(session, "Could not write register") == 3);
    CHECK(session.run.status == 13);
    CHECK(cycles_of(session.run) == cycles_of(program.run()));
  }
}

TEST_CASE("a large state comes in parts, and each instance has its own") {
  const GuestProgram program = GuestProgram::assembly(R"(
    li s0, 0x50001030; li t0, 5; sw t0, 4(s0)
  here:
    lw a0, 8(s0))");
  const ScratchDir folder;
  const std::string platform = folder / "platform.toml";
  write_file(platform,
             "base = 'pqc'\n[second]\ntype = 'csram'\naddress = 0x50000000\nsize = '8 KiB'");
  for (Options options : implementations_of("second")) {
    options.insert(options.end(), {"--platform", platform});
    const Session session =
        debug(program.elf(),
              {"break *&here", "continue", "print $second_1.line[3]", "print $csram_1.line[3]",
               "set $second_1.line[3][2] = 6", "continue"},
              options);
    CHECK(printed(session) == Texts{"{0, 5, 0, 0}", "{0, 0, 0, 0}"});
    CHECK(session.run.status == 6);
  }
}

TEST_CASE("a block's register has a name that is short enough for gdb, and not the core's") {
  const GuestProgram program = GuestProgram::assembly("li a0, 0");
  const ScratchDir folder;
  write_file(folder / "platform.toml", R"(base = "bare"
    time = {type = "tyrca"}
    a_generator_of_keys = {type = "mckeycutter", address = 0x50000000})");
  const Session session = debug(program.elf(),
                                {"set *(int*)0x5000001c = 9", "print $a_generator_of.count",
                                 "print $time_.t", "print $time", "continue"},
                                {"--platform", folder / "platform.toml"});
  CHECK(printed(session) == Texts{"9", "0", "0"});
}

TEST_CASE("looking at all registers changes nothing, even with instructions in flight") {
  const GuestProgram program = GuestProgram::assembly(R"(
    li s0, 0x40000000; li s1, 0x44000000 + (0x90 << 18); li t0, 9
    sw t0, 0(s1)    # broadcast
  here:
    lw a0, 0(s0))");
  for (const Options& options : implementations_of("cache,csram,mckeycutter,tyrca,vector")) {
    const Session session = debug(
        program.elf(),
        {"break *&here", "continue", "info all-registers", "print *(int*)0x40000000", "continue"},
        options);
    CHECK(printed(session) == Texts{"9"});
    CHECK(occurrences(session, "\nmckeycutter ") == 1);
    CHECK(session.run.counters("csram").at("access_wait_cycles") > 0);
    CHECK(session.run.results() == program.run(options).results());
  }
}

TEST_CASE("gdb sees the C-SRAM's results in flight, although a store has replaced their source") {
  const GuestProgram program = GuestProgram::assembly(R"(
    li s0, 0x40000000; li s1, 0x44000000 + (0xb8 << 18); li t0, 5; li t1, 0x10001; sw t0, 0(s0)
    sw zero, 4(s1)    # Line 1 becomes twice line 0,
    sw t1, 8(s1)      # and line 2 twice line 1.
    sw t1, 0(s0)
  here:
    lw a0, 32(s0))");
  for (const Options& options : implementations_of("csram")) {
    const Session session = debug(program.elf(),
                                  {"break *&here", "continue", "print *(int*)0x40000010",
                                   "print *(int*)0x40000020", "continue"},
                                  options);
    CHECK(printed(session) == Texts{"10", "20"});
    CHECK(session.run.results() == program.run(options).results());
  }
}

TEST_CASE("gdb drives a user's peripheral, and sees its state", "[full]") {
  const ScratchDir folder;
  REQUIRE(
      run_pqvp({"new-block", "product", "--kind", "apb"}, {.directory = folder.path()}).status ==
      0);
  const std::string both = folder / "product/platform.toml";
  const std::string rtl_alone = folder / "product/rtl.toml";
  std::string text = read_file(both);
  write_file(rtl_alone, text.insert(text.find("model ="), "# "));
  const GuestProgram program = GuestProgram::assembly(R"(
    li s0, 0x50000000
  here:
    li t0, 20
  1: addi t0, t0, -1; bnez t0, 1b
  later:
    lw a0, 12(s0))");

  const auto check = [&](const Options& options, const std::string& result) {
    // The block builds on first use, which takes longer than gdb waits.
    const Run plain = program.run(options);
    const Session session =
        debug(program.elf(),
              {"break *&here", "break *&later", "continue", "set *(int*)0x50000000 = 1000",
               "set *(int*)0x50000004 = 7", "set *(int*)0x50000008 = 2",
               "set *(int*)0x50000008 = 2", "set *(int*)0x5000000c = 1", "continue",
               "print " + result, "set " + result + " = 55", "continue"},
              options);
    CHECK(printed(session) == Texts{std::to_string(1000 * 7 % 3329)});
    CHECK(occurrences(session, "Cannot access memory") == 1);
    CHECK(session.run.status == 55);
    CHECK(cycles_of(session.run) == cycles_of(plain));
  };
  for (Options options : implementations_of("product")) {
    options.insert(options.end(), {"--platform", both});
    check(options, "$product.result");
  }
  check({"--platform", rtl_alone}, "$product.u_unit_result_q");
}

}  // namespace pqvp::test
