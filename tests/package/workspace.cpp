#include "tests/package/workspace.hpp"

#include "tests/firmware/known_answers.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test {

namespace fs = std::filesystem;

namespace {

void require_success(const Outcome& outcome) {
  INFO(outcome.out << outcome.err);
  REQUIRE(outcome.status == 0);
}

}  // namespace

Outcome succeed(const Words& command, const ProcessOptions& options) {
  Outcome outcome = run_program(command, options);
  require_success(outcome);
  return outcome;
}

void Workspace::install(const fs::path& build_dir) const {
  succeed({PQVP_CMAKE, "--install", build_dir, "--prefix", scratch / "first"});
  fs::rename(scratch / "first", prefix);
}

void Workspace::unpack_package() const {
  const ScratchDir output;
  succeed({PQVP_CPACK, "-B", output.path()}, {.directory = PQVP_BUILD_DIR});
  succeed({"tar", "-xf", output / PQVP_PACKAGE ".tar.gz", "-C", scratch.path()});
  fs::rename(scratch / PQVP_PACKAGE, prefix);
}

fs::path Workspace::copy_example(const std::string& name) const {
  fs::path project = scratch / ("my " + name);
  fs::copy(prefix / "lib/pqvp/examples" / name, project);
  return project;
}

Outcome Workspace::configure(const fs::path& project, const Words& options) {
  Words command = {PQVP_CMAKE, "--fresh", "-B", "build", "-G", PQVP_CMAKE_GENERATOR};
  command.insert(command.end(), options.begin(), options.end());
  return run_program(command, {.directory = project});
}

void Workspace::build(const fs::path& project, const Words& options) {
  require_success(configure(project, options));
  succeed({PQVP_CMAKE, "--build", project / "build", "--parallel", "2"});
}

Words Workspace::host_options() const {
  return {define("CMAKE_PREFIX_PATH", prefix), define("CMAKE_CXX_COMPILER", PQVP_CXX)};
}

void Workspace::check_main_job() const {
  fs::create_symlink(program, scratch / "link");
  const Outcome outcome = succeed({scratch / "link", "run", "hqc-128-tyrca-paper", "--lockstep",
                                   "tyrca", "--stats", "stats.json"},
                                  {.directory = scratch.path()});
  CHECK(sha256(outcome.out) == known_answers("hqc-128").at("record_sha256").get<std::string>());
  const auto stats = nlohmann::json::parse(read_file(scratch / "stats.json"));
  CHECK(stats.at("blocks").at("tyrca").at("compared").get<int>() > 0);
}

void Workspace::check_firmware_example() const {
  const fs::path project = copy_example("firmware");
  const std::string toolchain = prefix / "lib/pqvp/toolchain.cmake";
  const Outcome for_host = configure(project, host_options());
  CHECK(for_host.status != 0);
  CHECK_THAT(for_host.err, contains("must be cross-compiled") && contains(toolchain));

  build(project, {"--toolchain", toolchain});
  check_shake(project / "build/shake.elf");
}

void Workspace::check_shake(const fs::path& elf) const {
  // From `printf abc | openssl dgst -shake256`.
  CHECK(succeed({program, "run", elf, "--lockstep", "tyrca", "--", "abc"}).out ==
        "483366601360a8771c6863080cc4114d8db44530f8f1e1ee4f94ea37e78b5739\n");
}

void Workspace::check_platform_example() const {
  const fs::path project = copy_example("own-platform");
  build(project, host_options());
  // A round is 5 instructions, a load's hazard and 2 cycles for the taken branch.
  const std::string run = project / "build/own-platform";
  CHECK_THAT(succeed({run}).out, contains("Squared 1024 words in 8198 cycles"));
  CHECK_THAT(succeed({run, "rtl"}).out, contains("Squared 1024 words"));
  CHECK_THAT(succeed({run, "lockstep"}).out, contains("5123 instructions and 1024 offloads"));
  const std::string cache = read_file(project / "build/CMakeCache.txt");
  CHECK_THAT(cache, !contains("VERILATOR") && !contains("riscv"));
}

}  // namespace pqvp::test
