#include "tests/vp/tools/leaks/findings.hpp"

namespace pqvp::test {
namespace {

// Each check finds `compare` twice: from `vendor` and from `own`.
const GuestProgram& vendor_program() {
  static const GuestProgram program = with_sdk(R"(#include <probe.h>
    uint32_t key;
    APART void compare(void) { volatile uint32_t copy = WORD(&key); BRANCH_ON(copy); }
    APART void vendor(void) { char room[64]; compare(); HIDE(room); }
    APART void own(void) { compare(); HIDE(0); }
    int main(void) {
      MARK(&key, 4);
      PQVP_REGION_BEGIN("work"); vendor(); own(); PQVP_REGION_END();
      return 0;
    })");
  return program;
}

const Options kAllChecks = {"--check-leaks", "--check-wiping", "work", "--check-uninitialised"};

Run run_with(const Names& files, Options options = kAllChecks) {
  const ScratchDir folder;
  for (std::size_t index = 0; index < files.size(); ++index) {
    const std::string path = folder / (std::to_string(index) + ".toml");
    write_file(path, files[index]);
    options.insert(options.end(), {"--suppressions", path});
  }
  return vendor_program().run(options);
}

std::string entry(const std::string& keys) {
  return "[[suppression]]\n" + keys + "\nreason = 'It is theirs.'\n";
}

}  // namespace

TEST_CASE("a suppression accepts one caller's findings, and the others still fail the run") {
  const Run run = run_with({"\n" + entry("function = 'compare'\ncaller = 'vendor'")});
  INFO(run.err);
  CHECK(run.status == 121);
  CHECK_THAT(run.err, !contains("called from vendor") && contains("called from own"));
  for (const char* check : {"leaks", "wiping", "uninitialised"}) {
    const Json& report = run.stats.at(check);
    CHECK(chains_of(report.at("findings")) == Names{"compare <call< own <call< main"});
    CHECK(chains_of(report.at("accepted")) == Names{"compare <call< vendor <call< main"});
    CHECK(report.at("accepted").at(0).at("count") == 1);
    CHECK(report.at("accepted").at(0).at("reason") == "It is theirs.");
    CHECK(report.at("accepted").at(0).at("accepted_by").get<std::string>().ends_with("0.toml:2"));
  }
}

TEST_CASE("suppressions match by function, file, caller, kind and check") {
  const auto [keys, accepts] = GENERATE(table<std::string, bool>({
      {"function = 'comp*'", true},
      {"function = 'c?mpare'\nkind = 'bra*'\ncheck = 'leaks'", true},
      {"file = 'program.c'", true},
      {"file = '*/prog*.c'", true},
      {"caller = 'main'", true},
      {"function = 'comp'", false},
      {"function = '[c]ompare'", false},
      {"function = 'main'", false},
      {"caller = 'compare'", false},
      {"file = 'gram.c'", false},
      {"function = '*'\nkind = 'load address'", false},
  }));
  const Run run = run_with({entry(keys)}, {"--check-leaks"});
  INFO(keys << "\n" << run.err);
  CHECK(run.status == (accepts ? 0 : 121));
  CHECK_THAT(run.err, contains(accepts ? "suppressions accept that secrets leak in 1 place"
                                       : "0.toml:1: this suppression matched no finding"));
}

TEST_CASE("a C++ function's name may leave out its parameters, also if it is variadic") {
  const GuestProgram program = GuestProgram::assembly(R"(
    li t0, 4; sw zero, 0(sp); slt x0, sp, t0; lw s1, 0(sp)
  _ZN6vendor3logEPKcz:
    beqz s1, 1f
  1:
    li a0, 0)");
  const ScratchDir folder;
  write_file(folder / "vendor.toml", entry("function = 'vendor::log'"));
  CHECK_THAT(program.run({"--check-leaks"}).err, contains("vendor::log(char const*, ...)"));
  CHECK(program.run({"--check-leaks", "--suppressions", folder / "vendor.toml"}).status == 0);
}

TEST_CASE("the entries that findings suggest accept them, once they have a reason") {
  const Run first = vendor_program().run(kAllChecks);
  CHECK_THAT(first.err, contains("[[suppression]]\n  check = \"leaks\"\n  kind = \"branch\""));
  Names files;
  for (const char* check : {"leaks", "wiping", "uninitialised"}) {
    for (const Json& path : first.stats.at(check).at("findings").at(0).at("paths")) {
      files.push_back(path.at("suppression"));
    }
  }
  REQUIRE(files.size() == 6);
  CHECK_THAT(run_with(files).err, contains("0.toml:6: the reason is empty"));
  for (std::string& file : files) file.insert(file.rfind('"'), "Known.");
  const Run second = run_with(files);
  CHECK(second.status == 0);
  CHECK_THAT(second.err, !contains("warning"));
  CHECK(second.stats.at("stop") == "exit");
  CHECK(second.stats.at("cycles") == vendor_program().run().stats.at("cycles"));
}

TEST_CASE("only an entry that could have matched gets a warning, with a spelling") {
  const Run run =
      run_with({entry("function = 'compare'") + entry("caller = 'own'") +
                entry("function = 'x'\ncheck = 'wiping'") + entry("function = 'compaer'")},
               {"--check-leaks"});
  CHECK(run.status == 0);
  CHECK_THAT(run.err, contains("0.toml:11: this suppression matched no finding") &&
                          contains("did you mean 'compare'?"));
  CHECK(run.err.find("warning") == run.err.rfind("warning"));
}

TEST_CASE("the code that a trap interrupts is not the handler's caller") {
  const GuestProgram program = GuestProgram::assembly(R"(
    li t0, 4; slt x0, sp, t0; lw s1, 0(sp); la t0, handler; csrw mtvec, t0
  vendor:
    ecall
  handler:
    beqz s1, 1f
  1:
    li a0, 0)");
  const ScratchDir folder;
  write_file(folder / "s.toml", entry("caller = 'vendor'"));
  CHECK(program.run({"--check-leaks", "--suppressions", folder / "s.toml"}).status == 121);
}

TEST_CASE("a mistake in a file of suppressions gets its line and the way out") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"[[suppression]]\nfunction = 'f'", "0.toml:1: this entry has no reason"},
      {entry("kind = 'branch'"), "0.toml:1: this entry names no code"},
      {entry("funtion = 'f'"), "0.toml:2: unknown key 'funtion'; did you mean 'function'?"},
      {entry("check = 'uninitialized'"), "did you mean 'uninitialised'?"},
      {entry("function = ['f', 'g']"), "0.toml:2: function must be one text in quotes; use *"},
      {entry("function = ''"), "0.toml:2: function is empty"},
      {entry("function = f"), "0.toml:2: not valid TOML"},
      {"[suppression]\nfunction = 'f'", "0.toml:1: start each entry with [[suppression]]"},
      {"[[suppress]]", "0.toml:1: unknown key 'suppress'; start each entry with [[suppression]]"},
      {"function = 'f'", "0.toml:1: 'function' belongs in an entry"},
      {"suppression = [1]", "0.toml:1: expected an entry"},
  }));
  const Run run = run_with({text});
  CHECK(run.status == 125);
  CHECK_THAT(run.err, contains(message));
}

TEST_CASE("the option --suppressions needs a check and a file, which no output may replace") {
  CHECK_THAT(run_with({""}, {}).err, contains("--suppressions needs a check"));
  const ScratchDir folder;
  const std::string path = folder / "s.toml";
  const Run missing = vendor_program().run({"--check-leaks", "--suppressions", path});
  CHECK(missing.status == 125);
  CHECK_THAT(missing.err, contains(path));
  write_file(path, entry("function = '*'"));
  CHECK(vendor_program().run({"--check-leaks", "--suppressions", path, "--trace", path}).status ==
        125);
  CHECK(read_file(path) == entry("function = '*'"));
}

}  // namespace pqvp::test
