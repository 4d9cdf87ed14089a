#include <fmt/format.h>

#include "tests/vp/each_implementation.hpp"

// A platform's memories and its instruction cache, as firmware meets them.
namespace pqvp::test {
namespace {

// The platform bare, with 64 KiB of memory named `extra` at 0x20000000.
Options with_extra(Options settings, const Options& more = {}) {
  settings.insert(settings.begin(),
                  {"extra.type=memory", "extra.address=0x20000000", "extra.size=64KiB"});
  return bare_with(settings, more);
}

// `source` lies at the start of `extra`, and is called once.
GuestProgram calling_extra(const std::string& source, const std::string& march = "rv32ima") {
  return GuestProgram::assembly(
      "li t0, 0x20000000; jalr t0; .section .extra, \"ax\"\n" + source + "\nret", march,
      {"-Wl,--section-start=.extra=0x20000000"});
}

// A loop of 100 rounds over 8 lines of 16 bytes.
std::string long_loop(const std::string& last = "nop") {
  return "li t1, 100; .balign 16; 1: .rept 29; nop; .endr; " + last +
         "; addi t1, t1, -1; bnez t1, 1b";
}

}  // namespace

TEST_CASE("code that was copied into any memory runs there, and again once it is rewritten") {
  const GuestProgram program = GuestProgram::assembly(R"(
    li s0, 0x20000100; lw t0, adds; sw t0, 0(s0); lw t0, returns; sw t0, 4(s0)
    li s1, 2
  1: fence.i; li s2, 60
  2: jalr s0; addi s2, s2, -1; bnez s2, 2b
    lw t0, adds + 4; sw t0, 0(s0); addi s1, s1, -1; bnez s1, 1b
    finish a0
  adds: addi a0, a0, 1; addi a0, a0, 2
  returns: ret
  )");
  for (const Options& settings : {Options{}, Options{"cache.enabled=true"},
                                  Options{"extra.wait_states=2", "icache.enabled=true"}}) {
    for (const Options& more :
         {Options{}, Options{"--engine", "interpret"}, Options{"--lockstep", "all"}}) {
      CAPTURE(settings, more);
      CHECK(program.run(with_extra(settings, more)).status == 180);
    }
  }
}

TEST_CASE("RAM can lie at either end of the address space") {
  for (const std::uint32_t base : {0U, 0xffff0000U}) {
    const GuestProgram program =
        GuestProgram::assembly(fmt::format(R"(
          li s0, {:#x}; li s1, 100
        1: sw s1, 0(s0); lw t0, 0(s0); snez t0, t0; add a0, a0, t0; addi s1, s1, -1; bnez s1, 1b
        )",
                                           base + 0xfffc),
                               "rv32ima", {fmt::format("-Wl,-Ttext={:#x}", base)});
    const Options settings = {fmt::format("ram.address={:#x}", base), "ram.size=64KiB"};
    for (const Options& more : {Options{}, Options{"--lockstep", "core"}}) {
      CHECK(program.run(bare_with(settings, more)).status == 100);
    }
    const Run cached = program.run(bare_with(settings, {"--set", "cache.enabled=true"}));
    CHECK(cached.status == 125);
    CHECK_THAT(cached.err, contains("4 KiB or more from both ends"));
  }
}

TEST_CASE("a store to a read-only memory faults, and the report names the memory") {
  const std::string store = GENERATE("sw a0, 0(s0)", "sb a0, 3(s0)", "amoadd.w a0, a0, (s0)",
                                     "lr.w a0, (s0); sc.w a0, a0, (s0)");
  // The store has run often, and so is translated, by the time that it meets that memory.
  const GuestProgram program = GuestProgram::assembly(
      "mv s0, sp; li s1, 100; 1: " + store +
      "; addi s1, s1, -1; bgtz s1, 1b; li s0, 0x20000000; lw t0, 0(s0); beqz s1, 1b");
  for (const Options& more :
       {Options{}, Options{"--engine", "interpret"}, Options{"--lockstep", "core"}}) {
    const Run run = program.run(with_extra({"extra.writable=false"}, more));
    CAPTURE(store, more);
    CHECK(run.status == 123);
    CHECK_THAT(run.err, contains("The memory extra is read-only"));
  }
}

TEST_CASE("the vector unit reaches every memory, pays its wait states, and cannot write flash") {
  const GuestProgram program = GuestProgram::assembly(R"(
    li t0, 0x200; csrs mstatus, t0; li s0, 0x20000000; vsetivli zero, 4, e32, m1, ta, ma
    vid.v v1; vse32.v v1, (s0); vle32.v v2, (s0); vredsum.vs v2, v2, v1; vmv.x.s a0, v2
  )",
                                                      "rv32ima_zve32x");
  const auto run_with = [&program](const char* setting) {
    return run_in_each_implementation("vector", program,
                                      with_extra({"vector.enabled=true", setting}));
  };
  const Run quick = run_with("extra.wait_states=0");
  const Run slow = run_with("extra.wait_states=5");
  CHECK(quick.status == 6);
  CHECK(slow.status == 6);
  CHECK(cycles_of(slow) - cycles_of(quick) == 2 * 4 * 5);
  CHECK(program.run(with_extra({"vector.enabled=true", "extra.writable=false"})).status == 123);
}

TEST_CASE("DMA reads one memory and writes another, unless that is read-only") {
  // Sorts 64 words from RAM into `extra`. Exits with the first, or with 100 for an error.
  const GuestProgram program = GuestProgram::assembly(R"(
    li s0, 0x48000000; li s1, 0x20000000; mv t0, sp; li t1, 64
  1: addi t2, t1, 6; sw t2, 0(t0); addi t0, t0, 4; addi t1, t1, -1; bnez t1, 1b
    sw sp, 0x10(s0); sw s1, 0x14(s0); li t0, 64; sw t0, 0x1c(s0); li t0, 6; sw t0, 0x24(s0)
    li t0, 4; sw t0, 0(s0)
  2: lw t0, 4(s0); andi t1, t0, 1; bnez t1, 2b
    lw a0, 0(s1); andi t0, t0, 4; beqz t0, 3f; li a0, 100
  3:
  )");
  for (const Options& more : {Options{}, Options{"--lockstep", "all"}}) {
    CHECK(
        program.run(with_extra({"mckeycutter.enabled=true", "extra.wait_states=1"}, more)).status ==
        7);
    CHECK(program.run(with_extra({"mckeycutter.enabled=true", "extra.writable=false"}, more))
              .status == 100);
  }
}

TEST_CASE("the instruction cache misses once for each line of a loop that fits") {
  const auto run_with = [](const GuestProgram& program, const char* size,
                           const Options& more = {}) {
    return program.run(with_extra({"extra.wait_states=3", "icache.enabled=true", size}, more));
  };
  const GuestProgram program = calling_extra(long_loop());
  const Run fits = run_with(program, "icache.size=256");
  // Those of the loop, and one on either side.
  CHECK(fits.counters("icache").at("misses") == 8 + 2);
  CHECK(fits.counters("icache").at("hits") > 3200);
  CHECK(cycles_of(fits) - cycles_of(program.run(with_extra({}))) <= 10 * 4 * 4);
  CHECK(run_with(program, "icache.size=256", {"--rtl", "core"}).counters("icache") ==
        fits.counters("icache"));

  CHECK(run_with(program, "icache.size=64").counters("icache").at("misses") > 800);
  CHECK(run_with(calling_extra(long_loop("fence.i")), "icache.size=256")
            .counters("icache")
            .at("misses") > 800);
}

TEST_CASE("a reset empties the instruction cache") {
  const GuestProgram program = calling_extra(long_loop() + R"(
    lw t0, 0(sp); bnez t0, 2f; sw sp, 0(sp); li t0, 0x7777; li t1, 0x100000; sw t0, 0(t1); j .
  2:
  )");
  for (const Options& more : {Options{}, Options{"--lockstep", "core"}}) {
    const Run run = program.run(with_extra({"extra.wait_states=3", "icache.enabled=true"}, more));
    CHECK(run.status == 0);
    CHECK(run.counters("icache").at("misses") >= 2 * 10);
  }
}

TEST_CASE("the profile has the instruction cache's misses") {
  const ScratchDir folder;
  const Run run = calling_extra(long_loop())
                      .run(with_extra({"extra.wait_states=3", "icache.enabled=true"},
                                      {"--profile", folder / "callgrind.out"}));
  const std::string profile = read_file(folder / "callgrind.out");
  CHECK_THAT(profile, contains(" FetchMisses\n"));
  const std::size_t totals = profile.find("summary:");
  REQUIRE(totals != std::string::npos);
  CHECK(profile.substr(totals, profile.find('\n', totals) - totals)
            .ends_with(" " + run.counters("icache").at("misses").dump()));
}

TEST_CASE("the core can switch to RTL and back while it runs from a slow memory") {
  const GuestProgram program = calling_extra(
      "li s2, 5; 2: la t0, name; slti x0, t0, 1;" + long_loop("lw t2, 0(sp)") +
      "; slti x0, x0, 2; addi s2, s2, -1; bnez s2, 2b; ret; name: .asciz \"part\"; .balign 4");
  const Options settings = {"extra.wait_states=3", "ram.ports=1", "icache.enabled=true"};
  const Run model = program.run(with_extra(settings));
  const Run switched =
      program.run(with_extra(settings, {"--lockstep", "core", "--rtl-from", "part"}));
  INFO(switched.err);
  CHECK(switched.status == 0);
  CHECK(switched.stats.at("blocks").at("core").at("compared") > 5 * 3200);
  CHECK(cycles_of(switched) == Approx(cycles_of(model)).epsilon(0.01));
}

TEST_CASE("a compute cache pays its memory's wait states for each word of a refill") {
  // All its code is in `extra`, so only the data come from RAM.
  const GuestProgram program =
      calling_extra("li sp, 0x80100000; lw t0, 0(sp); lw t0, 4(sp); finish a0");
  const auto cycles_with = [&program](const char* setting) {
    const Options settings = {"cache.enabled=true", "cache.line_size=32", "core.reset=0x20000000",
                              setting};
    return program.run(with_extra(settings)).counters("core").at("wait_cycles").get<int>();
  };
  CHECK(cycles_with("ram.wait_states=2") - cycles_with("ram.wait_states=0") == 8 * 2);
}

TEST_CASE("single-cycle timing is refused on a memory that would make it wait") {
  const Run run =
      GuestProgram::assembly("").run(bare_with({"core.timing=single-cycle", "ram.ports=1"}));
  CHECK(run.status == 125);
  CHECK_THAT(run.err, contains("single-cycle has no fetch stage"));
}

}  // namespace pqvp::test
