#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"

namespace pqvp::test {
namespace {

std::string refusal(const std::vector<std::string>& arguments) {
  const Outcome outcome = run_pqvp(arguments);
  INFO(outcome.err);
  CHECK(outcome.status == 125);
  CHECK(outcome.out.empty());
  CHECK(outcome.err.starts_with("pqvp: "));
  return outcome.err;
}

// Builds a program that exits with the value of a variable in `.data`, which it does not copy.
std::string build_with(const ScratchDir& folder, std::vector<std::string> flags) {
  write_file(folder / "start.s", R"(
    .globl _start
    .word 0
  _start:
    li t0, 0x80002000; lw t0, 0(t0); li t1, 0x100000; sw t0, 0(t1)
    .data
    .word 0x2a3333
  )");
  flags.insert(flags.begin(), {"-nostdlib", "-march=rv32im", "-mabi=ilp32", folder / "start.s"});
  flags.insert(flags.end(), {"-o", folder / "built.elf"});
  cross_compile(flags);
  return folder / "built.elf";
}

}  // namespace

TEST_CASE("a file that is not an RV32 executable is refused by name and cause") {
  const ScratchDir folder;
  const auto refusal_of = [&](const std::vector<std::string>& flags) {
    return refusal({"run", build_with(folder, flags)});
  };
  CHECK_THAT(refusal({"run", folder / "none.elf"}), contains("none.elf: No such file"));
  CHECK_THAT(refusal({"run", folder.path()}), contains("folder"));
  CHECK_THAT(refusal({"run", PQVP_PROGRAM}), contains("not RISC-V"));
  CHECK_THAT(refusal_of({"-march=rv64im", "-mabi=lp64"}), contains("built.elf: a 64-bit"));
  CHECK_THAT(refusal_of({"-march=rv32imf", "-mabi=ilp32f"}), contains("float ABI"));
  CHECK_THAT(refusal_of({"-c"}), contains("link it"));
  CHECK_THAT(refusal_of({"-Wl,-Ttext=0x10000"}), contains("built.elf: segment 1 (0x00010000") &&
                                                     contains("0x80000000-0x87ffffff  RAM"));
  CHECK_THAT(refusal_of({"-Wl,-Ttext=0x80000000,-e0x40"}), contains("entry point"));
  CHECK_THAT(refusal({"run", folder / "start.s"}), contains("not an ELF file"));

  const std::string whole = read_file(build_with(folder, {"-Wl,-Ttext=0x80000000"}));
  for (const std::size_t size : {std::size_t{10}, std::size_t{60}, whole.size() - 1}) {
    write_file(folder / "cut.elf", whole.substr(0, size));
    CHECK_THAT(refusal({"run", folder / "cut.elf"}), contains("cut.elf: truncated"));
  }
  std::filesystem::resize_file(folder / "cut.elf", 300 << 20);
  CHECK_THAT(refusal({"run", folder / "cut.elf"}), contains("limit is 256 MiB"));
}

TEST_CASE("a stripped file with its entry and its data's load address elsewhere runs") {
  const ScratchDir folder;
  write_file(folder / "link.ld", R"(SECTIONS {
    .text 0x80001000 : { *(.text) }
    .data 0x20000000 : AT(0x80002000) { *(.data) } })");
  CHECK(
      run_pqvp({"run", build_with(folder, {"-s", "-T", folder / "link.ld", "-e_start"})}).status ==
      42);
  // Here the file's own headers lie just below RAM.
  CHECK(run_pqvp({"run", build_with(folder, {"-Wl,-Ttext=0x80000000,-Tdata=0x80002000"})}).status ==
        42);
}

TEST_CASE("a NOLOAD section may lie over a device, but not over nothing") {
  const ScratchDir folder;
  const auto build_at = [&](const std::string& address) {
    write_file(folder / "link.ld", "SECTIONS { .registers " + address + R"( (NOLOAD) : { . += 8; }
      .text 0x80001000 : { *(.text) } .data 0x80002000 : { *(.data) } })");
    return build_with(folder, {"-T", folder / "link.ld", "-e_start"});
  };
  for (const char* device : {"0x10000000", "0x0200bff8", "0x0c200000", "0x48000000"}) {
    CHECK(run_pqvp({"run", build_at(device)}).status == 42);
  }
  CHECK_THAT(refusal({"run", build_at("0x20000000")}), contains("outside RAM"));
}

TEST_CASE("a name that is near to none gets the valid ones, and no guess") {
  const ScratchDir folder;
  write_file(folder / "p.toml", "[ethernet]\n");
  const auto guess = contains("did you mean");
  CHECK_THAT(refusal({"describe", "--platform", folder / "p.toml"}),
             !guess && contains("valid: core, ram"));
  CHECK_THAT(refusal({"describe", "--set", "ram.colour=1"}), !guess && contains("valid: enabled"));
  CHECK_THAT(refusal({"describe", "--platform", "nucleo"}), !guess && contains("bare"));
  CHECK_THAT(refusal({"run", "kyber768"}), !guess);
  CHECK_THAT(refusal({"run", "--verbose"}), !guess && contains("--help"));
  CHECK_THAT(refusal({"simulate"}), !guess && contains("run, verify, list"));
}

TEST_CASE("an empty platform file gets a warning") {
  const ScratchDir folder;
  for (const char* text : {"", "\r\n", "\xef\xbb\xbf", "# base = \"pqc\"\n"}) {
    write_file(folder / "p.toml", text);
    const Outcome outcome = run_pqvp({"describe", "--platform", folder / "p.toml"});
    CHECK(outcome.status == 0);
    CHECK_THAT(outcome.err, contains("p.toml has no settings"));
  }
  CHECK(run_pqvp({"describe", "--platform", "bare"}).err.empty());
}

TEST_CASE("a program that may hold floating-point instructions gets a warning") {
  CHECK_THAT(GuestProgram::assembly("", "rv32imaf").run().err, contains("FPU"));
  CHECK_THAT(GuestProgram::assembly("").run().err, !contains("FPU"));
}

TEST_CASE("an unknown name gets the nearest valid one") {
  const GuestProgram program = GuestProgram::assembly("");
  const auto refusal_of = [&](const char* option, const char* value) {
    return refusal({"run", program.elf(), option, value});
  };
  CHECK_THAT(refusal({"rum"}), contains("did you mean 'run'"));
  CHECK_THAT(refusal({}), contains("give a command"));
  CHECK_THAT(refusal({"run"}), contains("pqvp list"));
  CHECK_THAT(refusal({"run", "no-such-image"}), contains("no file or bundled image"));
  CHECK_THAT(refusal({"run", program.elf(), "kat"}), contains("after --"));
  CHECK_THAT(refusal_of("--platfrom", "bare"), contains("did you mean '--platform'"));
  CHECK_THAT(refusal_of("--platform", "bear"), contains("did you mean 'bare'"));
  CHECK_THAT(refusal_of("--engine", "interp"), contains("did you mean 'interpret'"));
  CHECK_THAT(refusal_of("--rtl", "tyrka"), contains("did you mean 'tyrca'"));
  CHECK_THAT(refusal_of("--set", "cor.clock=1"), contains("did you mean 'core'"));
  CHECK_THAT(refusal_of("--set", "ram.sise=1"), contains("did you mean 'size'"));
  CHECK_THAT(refusal_of("--set", "ram.size"), contains("BLOCK.KEY=VALUE"));
  CHECK_THAT(refusal_of("--set", "ram.size=900GiB"), contains("4 KiB to 1 GiB"));
  CHECK_THAT(refusal_of("--max-cycles", "-5"), contains("--max-cycles"));
}

TEST_CASE("options that contradict the platform or each other are refused") {
  const GuestProgram program = GuestProgram::assembly("");
  const std::string elf = program.elf();
  CHECK_THAT(refusal({"run", elf, "--platform", "bare", "--rtl", "tyrca"}),
             contains("has no tyrca"));
  CHECK_THAT(refusal({"run", elf, "--platform", "compute-cache", "--rtl", "core"}),
             contains("core.timing"));
  CHECK_THAT(refusal({"run", elf, "--rtl-from", "keypair"}), contains("--rtl or --lockstep"));
  CHECK_THAT(refusal({"run", elf, "--rtl", "core", "--waves", "w.fst", "--waves-cycles", "9-1"}),
             contains("range"));
  CHECK_THAT(refusal({"run", elf, "--set", "core.isa=rv32imac_zbx"}),
             contains("did you mean 'zba'"));
  CHECK_THAT(refusal({"run", elf, "--set", "core.isa=rv64gc"}), contains("rv32imac"));
  CHECK_THAT(refusal({"run", elf, "--rtl", "tyrca", "--lockstep", "tyrca"}),
             contains("choose one"));
  CHECK_THAT(
      refusal({"describe", "--platform", "bare", "--set", "tyrca.keccak_rounds_per_cycle=2"}),
      contains("tyrca.enabled=true"));
  CHECK_THAT(refusal({"run", elf, "--rtl", "tyrca", "--set", "tyrca.offload_cycles=2"}),
             contains("offload_cycles"));
  CHECK_THAT(refusal({"run", elf, "--stats", "/no/such/folder/s.json"}), contains("cannot write"));
  CHECK_THAT(refusal({"run", elf, "--stats", elf}), contains("overwrite an input"));
  CHECK_THAT(refusal({"run", elf, "--rtl", "core", "--waves", elf}),
             contains("overwrite an input"));
  CHECK_THAT(refusal({"run", elf, "--rtl", "core", "--waves", elf + "x", "--stats", elf + "x"}),
             contains("another output"));
  CHECK_THAT(refusal({"run", elf, "--stats", "--quiet"}), contains("needs FILE.json"));
  CHECK_THAT(refusal({"describe", "--set", "cache.ways=16"}), contains("'lines_per_partition'"));
}

TEST_CASE("a platform file builds on a bundled one, and its mistakes have a line") {
  const ScratchDir folder;
  const std::string file = folder / "mine.toml";
  write_file(file,
             "\xef\xbb\xbf"
             "base = \"tyrca\"\r\n[ram]\r\nsize = \"512 kB\"\r\n");
  const Outcome outcome = run_pqvp({"describe", "--platform", file});
  CHECK_THAT(outcome.out, contains("ram.size = 512 KiB") && contains("tyrca.enabled = true"));
  CHECK_THAT(outcome.err, contains("mine.toml:3") && contains("read as '512 KiB'"));

  write_file(file, "[core]\n\nclok = 5\n");
  CHECK_THAT(refusal({"describe", "--platform", file}),
             contains("mine.toml:3") && contains("'clock'"));
  CHECK_THAT(refusal({"describe", "--platform", "/dev/zero"}), contains("limit is 1 MiB"));
}

}  // namespace pqvp::test
