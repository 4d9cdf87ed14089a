// examples/freertos, built against an installation.
#include "tests/package/workspace.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"

namespace pqvp::test {
namespace {

class FreeRtosExample : public Workspace {
 public:
  FreeRtosExample() {
    const std::string kernel = PQVP_BUILD_DIR "/FreeRTOS-Kernel";
    INFO("scripts/test fetches FreeRTOS into " << kernel);
    REQUIRE(std::filesystem::exists(kernel));
    install();
    project_ = copy_example("freertos");
    build(project_, {"--toolchain", prefix / "lib/pqvp/toolchain.cmake",
                     define("FREERTOS_DIR", kernel), define("CMAKE_C_FLAGS", "-Wall -Werror")});
  }

  // The limit turns a hang into a failure.
  Run run(const std::string& platform, Words options) const {
    options.insert(options.begin(), {"--platform", platform, "--max-cycles", "5000000000"});
    return run_with_stats(project_ / "build" / ("tasks-" + platform + ".elf"), options);
  }

  static int figure(const Run& run, const std::string& name) {
    const std::size_t at = run.out.find(name + ": ");
    REQUIRE(at != std::string::npos);
    return std::stoi(run.out.substr(at + name.size() + 2));
  }

  static void check_safe(const Run& run, int exchanges) {
    INFO(run.out << run.err);
    CHECK(run.status == 0);
    CHECK(figure(run, "exchanges") == exchanges);
    CHECK(figure(run, "wrong secrets") == 0);
    CHECK(figure(run, "unlike the unpreempted run") == 0);
    CHECK(figure(run, "preemptions inside KEM calls") > 50 * exchanges);
  }

  // Each worker has done the exchanges that main had done alone. Its ticks add about a quarter.
  static void check_billing(const Run& run) {
    const nlohmann::json& tasks = run.stats.at("tasks");
    const auto cycles = [&tasks](const char* task, const char* region) {
      return tasks.at(task).at("regions").at(region).at("cycles").get<double>();
    };
    for (const char* region : {"keypair", "encaps", "decaps"}) {
      INFO(region);
      const double both = cycles("alice", region) + cycles("bob", region);
      CHECK(cycles("alice", region) == Approx(cycles("bob", region)).epsilon(0.02));
      CHECK(both > cycles("(no task)", region));
      CHECK(both < 1.4 * cycles("(no task)", region));
      CHECK(run.stats.at("regions").at(region).at("cycles") == both + cycles("(no task)", region));
    }
    CHECK(tasks.at("alice").at("stack_bytes") < tasks.at("alice").at("stack_size_bytes"));
  }

 private:
  std::filesystem::path project_;
};

TEST_CASE_METHOD(FreeRtosExample,
                 "Preempted KEM tasks are right only if a switch keeps the blocks") {
  const Run on_pqc = run("pqc", {"--lockstep", "core,cache,tyrca,vector", "--", "2"});
  check_safe(on_pqc, 2);
  CHECK(on_pqc.stats.at("blocks").at("tyrca").at("compared").get<int>() > 0);
  CHECK(on_pqc.stats.at("blocks").at("vector").at("compared").get<int>() > 0);
  check_safe(run("mcu", {"--lockstep", "tyrca", "--", "2"}), 2);

  for (const std::string platform : {"pqc", "mcu"}) {
    check_billing(run(platform, {"--tasks", "pxCurrentTCB", "--", "4"}));
    const Run control = run(platform, {"--", "6", "lose-tyrca"});
    INFO(platform << '\n' << control.out << control.err);
    CHECK(control.status == 1);
    CHECK(figure(control, "wrong secrets") > 0);
  }
  // Another task's vtype may also make an instruction illegal, so this can end in two ways.
  CHECK(run("pqc", {"--", "2", "lose-vector"}).status == 1);
}

TEST_CASE_METHOD(FreeRtosExample, "100 preempted exchanges give no wrong secret", "[full]") {
  for (const std::string platform : {"pqc", "mcu"}) check_safe(run(platform, {"--", "100"}), 100);
}

}  // namespace
}  // namespace pqvp::test
