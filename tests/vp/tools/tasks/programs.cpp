#include "tests/vp/tools/tasks/programs.hpp"

#include <map>

namespace pqvp::test {
namespace {

constexpr const char* kPrograms = PQVP_SOURCE_DIR "/tests/vp/tools/tasks/programs";

GuestProgram build(const std::string& file, Options flags) {
  flags.insert(flags.end(), {"-misa-spec=2.2", "-I", PQVP_SOURCE_DIR, "-I", kPrograms});
  return GuestProgram::c("#include \"" + file + "\"\n", flags);
}

}  // namespace

GuestProgram scheduler(const std::string& style, Options flags) {
  flags.push_back("-D" + style);
  return build("scheduler.c", flags);
}

GuestProgram freertos(Options flags) {
  const std::string kernel = PQVP_FREERTOS_DIR;
  INFO("scripts/test fetches FreeRTOS into " << kernel);
  REQUIRE(std::filesystem::exists(kernel));
  const std::string port = kernel + "/portable/GCC/RISC-V";
  flags.insert(flags.end(),
               {kernel + "/tasks.c", kernel + "/list.c", kernel + "/portable/MemMang/heap_4.c",
                port + "/port.c", port + "/portASM.S", "-I", kernel + "/include", "-I", port, "-I",
                port + "/chip_specific_extensions/RISCV_MTIME_CLINT_no_extensions"});
  return build("freertos.c", flags);
}

Run run_briefly(const GuestProgram& program, Options options) {
  options.insert(options.begin(), {"--max-cycles", "50000000"});
  return program.run(options);
}

void check_sums(const Run& run) {
  using Pointer = nlohmann::json::json_pointer;
  std::map<std::string, std::int64_t> sums;
  std::map<std::string, double> costs;
  for (const nlohmann::json& task : run.stats.at("tasks")) {
    sums["/cycles"] += task.at("cycles").get<std::int64_t>();
    sums["/instructions"] += task.at("instructions").get<std::int64_t>();
    sums["/blocks/core/counters/stores"] +=
        task.at("counters").at("core").at("stores").get<std::int64_t>();
    costs["/seconds"] += task.at("seconds").get<double>();
    costs["/energy_j"] += task.at("energy_j").get<double>();
    const nlohmann::json regions = task.at("regions").flatten();
    for (const auto& [pointer, value] : regions.items()) {
      const bool adds_up = value.is_number() && !pointer.ends_with("/last_cycles") &&
                           count_of(pointer, "/memory/") == 0;
      if (!adds_up) continue;
      if (value.is_number_float()) {
        costs["/regions" + pointer] += value.get<double>();
      } else {
        sums["/regions" + pointer] += value.get<std::int64_t>();
      }
    }
  }
  for (const auto& [pointer, sum] : sums) {
    INFO(pointer);
    REQUIRE(run.stats.at(Pointer(pointer)) == sum);
  }
  for (const auto& [pointer, sum] : costs) {
    INFO(pointer);
    REQUIRE(run.stats.at(Pointer(pointer)).get<double>() == Approx(sum).epsilon(1e-9));
  }
}

}  // namespace pqvp::test
