#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"

namespace pqvp::test {
namespace {

constexpr const char* kJumpToApplication = "li t0, 0x80010000; jr t0";

std::string converted(const GuestProgram& program, const char* format, const std::string& path) {
  REQUIRE(run_program({"riscv64-unknown-elf-objcopy", "-O", format, program.elf(), path}).status ==
          0);
  return path;
}

GuestProgram application(const std::string& source) {
  return GuestProgram::assembly(source, "rv32ima", {"-Wl,-Ttext=0x80010000"});
}

std::string refusal_to_load(const std::string& firmware,
                            const std::vector<std::string>& options = {}) {
  const Run run = run_with_stats(firmware, options);
  CHECK(run.status == 125);
  return run.err;
}

}  // namespace

TEST_CASE("a program runs alike as ELF, Intel HEX and a raw binary") {
  const ScratchDir folder;
  const auto program = GuestProgram::assembly("lw a0, value\n.data\nvalue: .word 42");
  const Run elf = program.run();
  REQUIRE(elf.status == 42);
  for (const std::string& firmware :
       {converted(program, "ihex", folder / "p.hex"), converted(program, "ihex", folder / "p@0x10"),
        converted(program, "binary", folder / "p") + "@0x80000000",
        converted(program, "binary", folder / "a@b") + "@2147483648"}) {
    INFO(firmware);
    CHECK(run_with_stats(firmware).results() == elf.results());
  }
}

TEST_CASE("a bad image or address is refused with the way out") {
  const ScratchDir folder;
  const auto program = GuestProgram::assembly("nop");
  const std::string raw = converted(program, "binary", folder / "p.bin");
  CHECK_THAT(refusal_to_load(raw), contains("as in " + raw + "@0x80000000"));
  CHECK_THAT(refusal_to_load(program.elf(), {"--load", raw}), contains(raw + "@0x80000000"));
  for (const char* address : {"@", "@flash", "@-4", "@0x100000000"}) {
    CHECK_THAT(refusal_to_load(raw + address), contains("is not a 32-bit address"));
  }
  CHECK_THAT(refusal_to_load(raw + "@0x87fffffc"), contains("p.bin: the binary (0x87fffffc-"));
  CHECK_THAT(refusal_to_load(raw + "@0xfffffffc"), contains("p.bin: the binary (0xfffffffc-"));
  CHECK_THAT(refusal_to_load(raw + "@0x80000001"), contains("odd address"));
  CHECK_THAT(refusal_to_load(program.elf(), {"--load", raw + "@0x10000000"}),
             contains("p.bin: the binary (0x10000000-"));
  CHECK_THAT(refusal_to_load(folder / "none.bin@0x80000000"), contains("none.bin: No such file"));
  CHECK_THAT(refusal_to_load(program.elf() + "@0x80000000"), contains("leave the address out"));

  write_file(folder / "p.hex", "020000048000FA\n");
  CHECK_THAT(refusal_to_load(folder / "p.hex"), contains("p.hex:1: "));
  write_file(folder / "empty", "");
  CHECK_THAT(refusal_to_load(folder / "empty@0x80000000"), contains("the file is empty"));
  CHECK_THAT(refusal_to_load(program.elf(), std::vector<std::string>(64, "--load=" + raw)),
             contains("the limit is 64 images"));
}

TEST_CASE("images may adjoin and share RAM, but not overlap") {
  const ScratchDir folder;
  write_file(folder / "a.bin", "\x01\x02");
  write_file(folder / "b.bin", "\x03\x04");
  const auto program = GuestProgram::assembly(
      "li t0, 0x80020000; lw a0, 0(t0); li t0, 0x04030201; sub a0, a0, t0; snez a0, a0\n"
      ".bss\n.space 0x100",
      "rv32ima", {"-Wl,-Tbss=0x80030000"});
  const std::string a = folder / "a.bin@0x80020000";
  const Run run = program.run({"--load", a, "--load", folder / "b.bin@0x80020002", "--quiet"});
  CHECK(run.status == 0);
  CHECK(run.err.empty());
  CHECK(run.stats["loaded"].size() == 2);
  CHECK(run.stats["loaded"][0] == nlohmann::json{{"name", a}, {"sha256", sha256("\x01\x02")}});

  CHECK_THAT(refusal_to_load(program.elf(), {"--load", a, "--load", folder / "b.bin@0x80020001"}),
             contains("a.bin and " + folder / "b.bin overlap at 0x80020001-0x80020001"));
  CHECK_THAT(refusal_to_load(program.elf(), {"--load", folder / "b.bin@0x80000004"}),
             contains("program.elf and " + folder / "b.bin overlap at 0x80000004-0x80000005"));
  const Run in_bss = program.run({"--load", folder / "b.bin@0x80030010"});
  CHECK(in_bss.status == 1);
  CHECK_THAT(in_bss.err, contains("b.bin lies in the .bss of"));
}

TEST_CASE("no output replaces a loaded image") {
  const ScratchDir folder;
  write_file(folder / "key.bin", "key");
  const auto program = GuestProgram::assembly("");
  const std::string raw = converted(program, "binary", folder / "p.bin");
  for (const std::string& output : {raw, folder / "key.bin"}) {
    CHECK_THAT(refusal_to_load(raw + "@0x80000000",
                               {"--load", folder / "key.bin@0x80020000", "--trace", output}),
               contains("would overwrite"));
  }
}

TEST_CASE("reports name the functions and lines of a loaded image") {
  const ScratchDir folder;
  const auto boot = GuestProgram::assembly(kJumpToApplication);
  const auto app = application("call crash\ncrash:\n  lw a0, 0(zero)");
  const Run run =
      boot.run({"--load", app.elf(), "--trace", folder / "trace", "--profile", folder / "profile"});
  CHECK(run.status == 123);
  const std::string source = std::filesystem::path(app.elf()).replace_extension(".s");
  CHECK_THAT(run.err, contains("in crash at " + source + ":"));
  // Both images have a _start.
  CHECK_THAT(read_file(folder / "trace"), contains("_start [program.elf]"));
  CHECK_THAT(read_file(folder / "profile"),
             contains(" _start\n") && contains(source) && contains(" _start [program.elf]\n"));
  CHECK_THAT(boot.run({"--load", converted(app, "ihex", folder / "app.hex")}).err,
             contains("app.hex that has no symbol"));
}

TEST_CASE("tohost comes from the first image that has one") {
  const std::string exit_by_htif = R"(
    li t0, 2 * 7 + 1; sw t0, tohost, t1; sw zero, tohost + 4, t1; j .
    .data; .balign 8; tohost: .dword 0)";
  const auto app = application(exit_by_htif);
  CHECK(GuestProgram::assembly(kJumpToApplication).run({"--load", app.elf()}).status == 7);
  CHECK(GuestProgram::assembly(exit_by_htif).run({"--load", app.elf()}).status == 7);
}

}  // namespace pqvp::test
