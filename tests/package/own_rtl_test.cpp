// An installation, as a user with RTL of their own meets it.
#include "tests/firmware/known_answers.hpp"
#include "tests/package/workspace.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test {
namespace {

namespace fs = std::filesystem;

// pqvp installed and then moved, and the installed example built against it.
class Installation : public Workspace {
 public:
  Installation() {
    install();
    project = copy_example("own-core");
    fs::copy(PQVP_SOURCE_DIR "/tests/package/misfit", project / "misfit");
    write_file(project / "CMakeLists.txt",
               read_file(project / "CMakeLists.txt") + "include(misfit/misfit.cmake)\n");
    Words options = host_options();
    options.push_back(define("PQVP_VERILATOR", PQVP_VERILATOR));
    build(project, options);
  }

  Outcome run(const std::string& image, const Words& options) const {
    Words command = {program, "run", image, "--quiet"};
    command.insert(command.end(), options.begin(), options.end());
    return run_program(command, {.directory = project});
  }

  std::string refusal_of(const Words& options) const {
    const Outcome outcome = run("hqc-128-reference", options);
    CHECK(outcome.status == 125);
    return outcome.err;
  }

  fs::path project;
};

const std::string kExample = "core=build/example.so";

// One case, because the installation takes most of the time.
TEST_CASE_METHOD(Installation, "A user's core builds against an installation and runs its images") {
  CHECK(std::distance(fs::directory_iterator(prefix), {}) == 2);
  CHECK(fs::equivalent(read_file(project / "build/program.txt"), program));
  CHECK(run("hqc-128-tyrca-paper", {"--lockstep", "tyrca", "--max-cycles", "500000"}).status ==
        124);

  const Outcome help = run("hqc-128-reference", {"--rtl", kExample, "--", "--help"});
  CHECK(help.status == 0);
  CHECK_THAT(help.out, contains("decaps SK CT SS"));
  CHECK(help.out == run("hqc-128-reference", {"--", "--help"}).out);

  write_file(project / "short key", std::string(1234, '\0'));
  const Outcome error = run("hqc-128-reference", {"--rtl", kExample, "--stalls", "1", "--waves",
                                                  "w.fst", "--waves-cycles", "0-99", "--host-dir",
                                                  ".", "--", "encaps", "short key", "ct", "ss"});
  CHECK(error.status == 2);
  CHECK_THAT(error.err,
             contains("'short key' has 1234 bytes, but a public key of hqc-128 has 2249"));
  CHECK(fs::exists(project / "w.fst"));

  // Without RVFI or sleep_o, little is measured, and the rest must not show as 0.
  const Outcome counted = run_program(
      {program, "run", "hqc-128-reference", "--rtl", kExample, "--stats", "s.json", "--", "--help"},
      {.directory = project});
  CHECK_THAT(counted.err, contains("no RVFI") && !contains("0 instructions"));
  const auto stats = nlohmann::json::parse(read_file(project / "s.json"));
  CHECK_FALSE(stats.contains("instructions"));
  CHECK(stats.at("blocks").at("core").at("counters").size() == 1);
  CHECK(stats.at("blocks").at("core").at("counters").at("wait_cycles") > 0);

  CHECK_THAT(refusal_of({"--lockstep", kExample}),
             contains("--lockstep core") && contains("rvfi_valid"));
  CHECK_THAT(refusal_of({"--rtl", kExample, "--rtl-from", "keypair"}),
             contains("--rtl-from") && contains("rvfi_valid"));

  const Words misfit = {"--rtl", "core=build/misfit.so"};
  CHECK_THAT(refusal_of(misfit), contains("instr_addr_o is an output of width 30"));
  write_file(project / "misfit/width.vh", "`define WIDTH 32\n");
  succeed({PQVP_CMAKE, "--build", project / "build"});
  CHECK_THAT(refusal_of(misfit), contains("lacks the port instr_gnt_i"));
}

TEST_CASE_METHOD(Installation, "The example core gives HQC's known answer", "[full]") {
  const Outcome outcome = run("hqc-128-reference", {"--rtl", kExample, "--", "kat"});
  REQUIRE(outcome.status == 0);
  CHECK(sha256(outcome.out) == known_answers("hqc-128").at("record_sha256").get<std::string>());
}

}  // namespace
}  // namespace pqvp::test
