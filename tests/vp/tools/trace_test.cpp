#include <regex>
#include <sstream>

#include "tests/vp/each_implementation.hpp"

namespace pqvp::test {
namespace {

using Lines = std::vector<std::string>;

// Returns the lines of the file that `option` writes, with spaces collapsed unless `is_exact`.
Lines written_by(const GuestProgram& program, const char* option, Options more = {},
                 bool is_exact = false) {
  const ScratchDir folder;
  const Run plain = program.run();
  more.insert(more.end(), {option, folder / "file"});
  CHECK(program.run(more).results() == plain.results());
  std::istringstream text(read_file(folder / "file"));
  Lines lines;
  for (std::string line; std::getline(text, line);) {
    lines.push_back(is_exact ? line : std::regex_replace(line, std::regex("^ +| (?= )"), ""));
  }
  return lines;
}

GuestProgram sampler() {
  return GuestProgram::assembly(R"(
    .option norvc
    la t0, handler; csrw mtvec, t0; la s2, name; li a1, 0x1234; sw a1, 0(sp)
    slti x0, s2, 1
  sample:
    sh a1, 0(sp)
    .option rvc; c.lwsp a2, 0(sp); .option norvc
    amoadd.w s10, a1, (sp)
    .insn r 0x0b, 2, 0, t1, x0, a1     # tyrca.keccak.write, which does not write t1.
    ecall
    slti x0, x0, 2
    finish zero
    .option rvc; .balign 4; .option norvc
  handler: csrr t0, mepc; addi t0, t0, 4; csrw mepc, t0; mret
    .data
  name: .asciz "a\"b\\<"
  )",
                                "rv32imac");
}

}  // namespace

TEST_CASE("a trace gives each instruction's cycle, symbol, disassembly and results") {
  const Lines lines = written_by(sampler(), "--trace", {"--trace-region", "a\"b\\<"});
  REQUIRE(lines.size() == 9);
  // Ten instructions come first, with a slow CSR and a refill among them.
  CHECK(lines[0] == "45 80000028 00b11023 sample+0x0 sh a1, 0(sp) [0x80100000]=0x1234");
  CHECK(lines[1] == "46 8000002c 4602 sample+0x4 lw a2, 0(sp) a2=0x00001234 [0x80100000]");
  CHECK_THAT(lines[2], contains("s10=0x00001234 [0x80100000] [0x80100000]=0x00002468"));
  CHECK(lines[3].ends_with("tyrca.keccak.write zero, a1"));
  CHECK(lines[4] == "50 80000036 trap mcause=0x0000000b mtval=0x00000000");
  CHECK_THAT(lines[7], contains("handler+0x8") && contains("mepc=0x8000003a"));
}

TEST_CASE("an address belongs to the function around it, or else to the label before it") {
  const GuestProgram program = GuestProgram::assembly(R"(
    .option norvc
  before: li a1, 1
  function: li a1, 2
  inside: li a1, 3
    .size function, . - function
    li a1, 4
  after: li a1, 5
  )");
  const Lines lines = written_by(program, "--trace");
  const Lines places = {"before+0x0", "function+0x0", "function+0x4", "inside+0x4", "after+0x0"};
  for (std::size_t i = 0; i < places.size(); ++i) {
    CHECK_THAT(lines.at(1 + i), contains(places[i]));
  }
}

TEST_CASE("a trace can have the lines of Spike's commit log") {
  const Lines lines = written_by(sampler(), "--trace", {"--trace-format", "spike"}, true);
  CHECK(lines.at(0) == "core   0: 3 0x80000000 (0x80100137) x2  0x80100000");
  CHECK(lines.at(10) == "core   0: 3 0x80000028 (0x00b11023) mem 0x80100000 0x1234");
  CHECK(lines.at(11) == "core   0: 3 0x8000002c (0x4602) x12 0x00001234 mem 0x80100000");
  CHECK(lines.at(12).ends_with(") x26 0x00001234 mem 0x80100000 mem 0x80100000 0x00002468"));
  CHECK(lines.at(16).ends_with(" (0x34129073) c833_mepc 0x8000003a"));
  CHECK(lines.at(17).ends_with(" (0x30200073) c768_mstatus 0x00001880 c784_mstatush 0x00000000"));
}

TEST_CASE("Spike's commit log has the CSRs that a vector instruction writes by the way") {
  const GuestProgram program = GuestProgram::assembly(
      "li t0, 0x200; csrs mstatus, t0; vsetivli t0, 2, e32, m1, ta, ma; vadd.vi v3, v3, 1",
      "rv32ima_zve32x");
  const Lines lines = written_by(program, "--trace", {"--trace-format", "spike"});
  CHECK(lines.at(3).ends_with(
      " c8_vstart 0x00000000 c768_mstatus 0x80001e00 c3104_vl 0x00000002 c3105_vtype 0x000000d0"));
  CHECK(lines.at(4).ends_with("0000000100000001 c8_vstart 0x00000000"));
}

TEST_CASE("a trace of some cycles is that part of the whole trace, with vector results") {
  const GuestProgram program = GuestProgram::assembly(R"(
    li t0, 0x200; csrs mstatus, t0; li s0, 300
  1: vsetivli t0, 2, e32, m1, ta, ma; vadd.vi v3, v3, 1; div t1, s0, s0; addi s0, s0, -1; bnez s0, 1b
  )",
                                                      "rv32ima_zve32x");
  Lines whole = written_by(program, "--trace");
  CHECK(whole.at(4).ends_with("t0=0x00000002 vtype=0x000000d0 vl=0x00000002"));
  CHECK(whole.at(5).ends_with("vadd.vi v3, v3, 1 v3=0x00000000000000000000000100000001"));
  std::erase_if(whole, [](const std::string& line) {
    return std::stoi(line) < 7001 || std::stoi(line) > 7500;
  });
  CHECK(whole.size() > 50);
  CHECK(written_by(program, "--trace", {"--trace-cycles", "7001-7500"}) == whole);
}

TEST_CASE("a timeline has each call of a region, with its name as text") {
  std::string text;
  for (const std::string& line : written_by(sampler(), "--timeline", {}, true)) text += line;
  const nlohmann::json events = nlohmann::json::parse(text).at("traceEvents");
  REQUIRE(events.size() == 3);
  CHECK(events[1].at("name") == "a\"b\\<");
  CHECK(events[1].at("ts") == 0.45);
  CHECK(events[2].at("ph") == "E");
  CHECK(events[2].at("args").at("end_cycle").get<int>() - 45 ==
        sampler().run().stats.at("regions").front().at("cycles"));
}

TEST_CASE("a trace that cannot be made is refused or reported") {
  const GuestProgram program = sampler();
  const auto outcome = [&](const Options& options, int status) {
    const Run run = program.run(options);
    CHECK(run.status == status);
    return run.err;
  };
  const ScratchDir folder;
  CHECK_THAT(outcome({"--trace", "/no/such/folder/t"}, 125), contains("cannot write"));
  CHECK_THAT(outcome({"--trace", "/dev/full"}, 125), contains("No space"));
  CHECK_THAT(outcome({"--trace", folder / "t", "--profile", folder / "t"}, 125),
             contains("overwrite"));
  CHECK_THAT(outcome({"--trace", folder / "t", "--rtl", "core"}, 125), contains("core's model"));
  CHECK(std::filesystem::is_empty(folder.path()));
  CHECK_THAT(outcome({"--trace", folder / "t", "--trace-region", "x"}, 0),
             contains("no region 'x'"));
}

}  // namespace pqvp::test
