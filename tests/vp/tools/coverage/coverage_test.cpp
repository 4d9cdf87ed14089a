#include <sstream>

#include "tests/vp/each_implementation.hpp"
#include "tests/vp/tools/coverage/tracefile.hpp"

namespace pqvp::test {
namespace {

using Counts = std::vector<long>;

// The tests name its lines by their numbers.
constexpr std::string_view kSample = R"(volatile int n = 100, sink;
static inline __attribute__((always_inline)) void note(int x)
{
  sink = x;
}
int dropped(int x)
{
  sink = x;
  return x * n;
}
__attribute__((noinline)) void never(void)
{
  sink = -1;
}
__attribute__((noinline)) void third(int x)
{
  sink = x + 1;
}
int main(void)
{
  for (int i = 0; i < n; i++) {
    if (i % 3 == 0)
      third(i);
    note(i);
  }
  note(n);
  if (n == 1)
    never();
  return 0;
}
)";

// Calls main without a C library, and ends the run.
constexpr std::string_view kStart = R"(
  .section .text.startup.first, "ax"
  .globl _start
_start:
  li sp, 0x80100000
  call main
  li t0, 0x100000; li t1, 0x5555; sw t1, 0(t0)
)";

// A folder of sources, and the firmware that is built from them there.
class Project {
 public:
  explicit Project(std::initializer_list<std::pair<std::string_view, std::string_view>> sources) {
    write_file(*this / "start.s", kStart);
    for (const auto& [name, text] : sources) write_file(*this / name, text);
  }

  std::string operator/(std::string_view name) const { return folder_ / name; }

  Outcome call(const Options& command) const {
    Outcome outcome = run_program(command, {.directory = folder_.path()});
    INFO(outcome.err);
    REQUIRE(outcome.status == 0);
    return outcome;
  }

  void build(Options words, const std::string& elf = "a.elf") const {
    words.insert(words.begin(), {"riscv64-unknown-elf-gcc", "-march=rv32imac_zicsr", "-mabi=ilp32",
                                 "-g", "-nostdlib", "-ffunction-sections",
                                 "-Wl,-N,--gc-sections,-Ttext=0x80000000", "-o", elf});
    call(words);
  }

 private:
  ScratchDir folder_;
};

// Also checks that coverage leaves the run as it was, and is the same with the other engine.
Records coverage_of(const std::string& elf, const Options& options = {}) {
  const ScratchDir folder;
  const nlohmann::json plain = run_with_stats(elf, options).results();
  for (const std::string engine : {"translate", "interpret"}) {
    Options all = {"--engine", engine, "--coverage", folder / engine};
    all.insert(all.end(), options.begin(), options.end());
    CHECK(run_with_stats(elf, all).results() == plain);
  }
  CHECK(read_file(folder / "translate") == read_file(folder / "interpret"));
  check_with_genhtml(folder / "translate");
  return parse_tracefile(read_file(folder / "translate"));
}

Counts sorted(Counts counts) {
  std::ranges::sort(counts);
  return counts;
}

void check_sample_lines(const FileRecord& record) {
  for (const auto& [line, runs] :
       std::map<int, long>{{4, 101}, {13, 0}, {17, 34}, {22, 100}, {23, 34}, {27, 1}, {28, 0}}) {
    INFO("line " << line);
    CHECK(record.lines.at(line) == runs);
  }
  CHECK(record.lines.lower_bound(6)->first > 10);
  CHECK(sorted(record.branches.at(27)) == Counts{0, 1});
}

void check_sample(const FileRecord& record) {
  CHECK(record.calls ==
        std::map<std::string, long>{{"main", 1}, {"never", 0}, {"note", 101}, {"third", 34}});
  check_sample_lines(record);
}

}  // namespace

TEST_CASE("coverage has the counts that follow from the source, with any compiler") {
  const Project project{{"a.c", kSample}};
  const auto [is_clang, level, format] = GENERATE(table<bool, std::string, std::string>({
      {false, "-O0", "-gdwarf-4"},
      {false, "-Og", "-gdwarf-5"},
      {false, "-Os", "-gdwarf-5"},
      {true, "-O0", "-gdwarf-5"},
      {true, "-O2", "-gdwarf-4"},
  }));
  CAPTURE(is_clang, level, format);
  if (is_clang) {
    // GNU ld 2.40 crashes on Clang's DWARF 5 for several sections, so there Clang drops the code.
    const char* dropping =
        format == "-gdwarf-5" ? "-Ddropped=static dropped" : "-ffunction-sections";
    project.call({"clang-19", "--target=riscv32", "-march=rv32imac", "-mno-relax", dropping, level,
                  format, "-c", "a.c"});
  }
  project.build({level, format, "start.s", is_clang ? "a.o" : "a.c"});
  check_sample(coverage_of(project / "a.elf").at("a.c"));
}

TEST_CASE("a line that the optimiser has duplicated has the sum of its copies") {
  const Project project{{"a.c", kSample}};
  project.build({"-O2", "start.s", "a.c"});
  check_sample_lines(coverage_of(project / "a.elf").at("a.c"));
}

TEST_CASE("unoptimised code has the counts that gcov finds on the host") {
  const Project project{{"a.c", kSample}};
  project.call({"gcc", "--coverage", "a.c", "-o", "a"});
  project.call({project / "a"});
  const auto host = nlohmann::json::parse(project.call({"gcov", "-bjt", "a.c"}).out);
  project.build({"start.s", "a.c"});
  const FileRecord record = coverage_of(project / "a.elf").at("a.c");
  int compared = 0;
  for (const nlohmann::json& line : host.at("files").at(0).at("lines")) {
    if (line.value("function_name", "dropped") == "dropped") continue;  // Or inlined.
    const int number = line.at("line_number");
    CAPTURE(number);
    CHECK(record.lines.at(number) == line.at("count"));
    Counts branches;
    for (const nlohmann::json& branch : line.at("branches")) branches.push_back(branch.at("count"));
    if (!branches.empty()) CHECK(sorted(record.branches.at(number)) == sorted(branches));
    ++compared;
  }
  CHECK(compared > 10);
}

TEST_CASE("dropped code is not mistaken for the code at address 0") {
  const Project project{{"a.c", kSample}};
  project.build(
      {GENERATE("-mrelax", "-mno-relax"), "-Wl,-Ttext=0,-Tdata=0x80000000", "a.c", "start.s"});
  const Options rom = bare_with({"rom.type=memory", "rom.address=0", "rom.size=4096"});
  check_sample(coverage_of(project / "a.elf", rom).at("a.c"));
}

TEST_CASE("coverage counts what the trace has, through interrupts and with slow memory") {
  const GuestProgram program = GuestProgram::assembly(R"(
    la t0, handler; csrw mtvec, t0; li s1, 0x2004000; sw zero, 0(s1); sw zero, 4(s1)
    li t0, 0x80; csrw mie, t0; csrsi mstatus, 8; li s0, 3000; li s2, 12345
  round:
    slli t0, s2, 5; add s2, s2, t0; srli t0, s2, 7; xor s2, s2, t0; andi t0, s2, 16
    beqz t0, 1f
    lw t0, 1(sp)
    call leaf
  1:addi s0, s0, -1
    bnez s0, round
    finish zero
  leaf:
    divu t0, s2, s0
    bltz s2, 2f
    nop
  2:ret
  handler:
    lw s3, 0(s1); addi s3, s3, 37; sw s3, 0(s1)
    mret
  )");
  const Options options =
      bare_with(GENERATE(Options{}, Options{"ram.wait_states=1"}), {"--max-cycles", "2000000"});
  const ScratchDir folder;
  Options tools = {"--trace", folder / "trace", "--coverage", folder / "traced"};
  tools.insert(tools.end(), options.begin(), options.end());
  REQUIRE(program.run(tools).status == 0);
  std::map<std::string, long> traced;
  std::istringstream trace(read_file(folder / "trace"));
  for (std::string word; trace >> word;) ++traced[word];

  const FileRecord record = coverage_of(program.elf(), options).at("program.s");
  const int leaf = record.function_lines.at("leaf");
  CHECK(record.calls.at("round") == 1);
  CHECK(record.calls.at("leaf") == traced["leaf+0x0"]);
  CHECK(record.branches.at(leaf + 1) ==
        Counts{traced["leaf+0x8"], traced["leaf+0x4"] - traced["leaf+0x8"]});
  CHECK(record.calls.at("handler") == traced["mret"]);
  CHECK(traced["mret"] > 50);
  CHECK(parse_tracefile(read_file(folder / "traced")).at("program.s") == record);
  for (Options tool : {Options{"--profile", folder / "profile"}, Options{"--check-leaks"}}) {
    tool.insert(tool.end(), options.begin(), options.end());
    CHECK(coverage_of(program.elf(), tool).at("program.s") == record);
  }
}

TEST_CASE("coverage counts each round of a jump to itself, and no data as code") {
  const GuestProgram program = GuestProgram::assembly(R"(
    la t0, done; csrw mtvec, t0; li t0, 0x2004000; li t1, 5000; sw t1, 0(t0); sw zero, 4(t0)
    li t0, 0x80; csrw mie, t0; csrsi mstatus, 8; csrr s0, minstret
  wait: j wait
    .word 0x00000463   # It would be a branch.
  done: csrr s1, minstret; sub s1, s1, s0; addi s1, s1, -1; la t0, rounds; sw s1, 0(t0); finish zero
    .data
  begin_signature: rounds: .word 0
  end_signature:
  )");
  const ScratchDir folder;
  const FileRecord record =
      coverage_of(program.elf(), {"--signature", folder / "rounds"}).at("program.s");
  const int line = record.function_lines.at("wait");
  CHECK(record.lines.at(line) == std::stol(read_file(folder / "rounds"), nullptr, 16));
  CHECK(record.calls.at("wait") == 1);
  CHECK_FALSE(record.branches.contains(line));
}

TEST_CASE("coverage adds up over resets, and reaches the line of a fault") {
  const Project project{{"a.c", R"(#define boots (*(volatile int*)0x80200000)  // A reset keeps it.
int main(void) {
  if (++boots < 3) *(volatile int*)0x100000 = 0x7777;
  if (*(volatile int*)4 != 0)
    boots = 0;
  return 0;
}
)"}};
  project.build({"start.s", "a.c"});
  const FileRecord record = coverage_of(project / "a.elf", {"--max-cycles", "9999"}).at("a.c");
  CHECK(record.calls.at("main") == 3);
  CHECK(record.lines.at(4) == 1);
  CHECK(record.branches.at(4) == Counts{-1, -1, 1});
  CHECK(record.lines.at(5) == 0);
}

TEST_CASE("coverage tells apart C++'s functions, and counts one that two units share once") {
  const Project project{{"a.hpp", R"(template <class T, int N> T scaled(T x) {
  return x * N;
}
)"},
                        {"b.cpp", R"(#include "a.hpp"
static int pick(int x) { return scaled<int, 2>(x); }
int other() { return pick(1) + pick(2); }
)"},
                        {"a.cpp", R"(#include "a.hpp"
int other();
static int pick(int x) { return scaled<int, 2>(x); }
static int pick(char x) { return scaled<char, 3>(x); }
int main() {
  const auto unused = [](char x) {
    return pick(x);
  };
  return other() == 0 ? unused(1) : pick(1);
}
)"}};
  project.build({"-fno-exceptions", "start.s", "a.cpp", "b.cpp"});
  const Records records = coverage_of(project / "a.elf");
  CHECK(records.at("a.hpp").calls ==
        std::map<std::string, long>{{"_Z6scaledIcLi3EET_S0_", 0}, {"_Z6scaledIiLi2EET_S0_", 3}});
  CHECK(records.at("a.hpp").lines.at(2) == 3);
  CHECK(records.at("a.cpp").calls ==
        std::map<std::string, long>{{"main", 1}, {"pick.3", 1}, {"pick.4", 0}});
  CHECK(records.at("a.cpp").lines.at(7) == 0);
  CHECK(records.at("a.cpp").lines.at(9) == 1);
  CHECK(records.at("b.cpp").calls.at("pick") == 2);
}

TEST_CASE("coverage has every image, and lcov adds up two runs") {
  const Project project(
      {{"a.c", kSample}, {"boot.c", "int main(void) { ((void (*)(void))0x80010000)(); }\n"}});
  project.build({"start.s", "boot.c"}, "boot.elf");
  project.build({"-Wl,-Ttext=0x80010000", "start.s", "a.c"});
  const Records records = coverage_of(project / "boot.elf", {"--load", project / "a.elf"});
  check_sample(records.at("a.c"));
  CHECK(records.at("boot.c").calls.at("main") == 1);
  CHECK(records.at("start.s").calls.at("_start") == 2);

  run_with_stats(project / "a.elf", {"--coverage", project / "whole"});
  run_with_stats(project / "a.elf", {"--coverage", project / "begun", "--max-cycles", "60"});
  project.call({"lcov", "-a", "whole", "-a", "begun", "-o", "sum"});
  CHECK(parse_tracefile(read_file(project / "sum")).at("a.c").lines.at(19) == 2);
}

TEST_CASE("coverage has code that is copied to RAM, and leaves out sources that are not here") {
  const GuestProgram program = GuestProgram::c(R"(#include <stdio.h>
__attribute__((noinline, section(".data.fast"))) int fast(int x) { return x * x; }
int main(int argc, char**) { return printf("%d", fast(argc) + fast(argc + 1)) < 0; }
)");
  const Records records = coverage_of(program.elf());
  CHECK(records.size() == 1);
  CHECK(records.at("program.c").calls.at("fast") == 2);
  CHECK_THAT(
      program.run({"--coverage", "/dev/null"}).err,
      contains("coverage: 2 of 2 lines, 2 of 2 functions") && contains("not on this machine"));
}

TEST_CASE("coverage finds the sources of a bundled image from any folder") {
  const ScratchDir folder;
  run_pqvp({"run", "hqc-128-tyrca-paper", "--coverage", "hqc.info"}, {.directory = folder.path()});
  CHECK(parse_tracefile(read_file(folder / "hqc.info")).size() > 10);
  check_with_genhtml(folder / "hqc.info");
}

TEST_CASE("coverage says what is wrong with an image or its sources") {
  const Project project{{"a.c", kSample}};
  const auto run = [&project](const std::string& elf) {
    return run_with_stats(elf, {"--coverage", project / "info"});
  };
  const Run refused = run(GuestProgram::c("int main(void) { return 0; }", {"-g0"}).elf());
  CHECK(refused.status == 125);
  CHECK_THAT(refused.err, contains("compile it with -g"));
  CHECK_FALSE(std::filesystem::exists(project / "info"));

  project.build({"start.s", "a.c"});
  write_file(project / "a.c", "int main;\n");
  CHECK_THAT(run(project / "a.elf").err, contains("a.c, which has no line 30"));
  check_with_genhtml(project / "info");

  std::filesystem::remove(project / "a.c");
  std::filesystem::remove(project / "start.s");
  CHECK_THAT(run(project / "a.elf").err, contains("none of the firmware's sources"));
  check_sample(parse_tracefile(read_file(project / "info")).at("a.c"));
}

}  // namespace pqvp::test
