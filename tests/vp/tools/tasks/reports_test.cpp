// Profiles, timelines and traces of tasks.
#include <map>
#include <sstream>

#include "tests/vp/tools/tasks/programs.hpp"

namespace pqvp::test {
namespace {

using Columns = std::vector<std::int64_t>;

// The costs in a callgrind file, by the function or by "CALLER>CALLEE".
std::map<std::string, Columns> read_callgrind(const std::string& text) {
  std::map<std::string, Columns> costs;
  std::map<std::string, std::string> names;
  std::string function;
  std::string callee;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("fn=") || line.starts_with("cfn=")) {
      const std::string numbered = line.substr(line.find('('));
      const std::size_t close = numbered.find(')');
      const std::string name = close + 1 < numbered.size() ? numbered.substr(close + 2) : "";
      const std::string& known = names.try_emplace(numbered.substr(0, close), name).first->second;
      line[0] == 'c' ? callee = ">" + known : function = known;
    }
    if (!line.starts_with("0x")) continue;
    std::istringstream words(line.substr(line.find(' ', line.find(' ') + 1)));
    Columns& sums = costs[function + std::exchange(callee, "")];
    sums.resize(6);
    for (std::int64_t& sum : sums) {
      if (std::int64_t value = 0; words >> value) sum += value;
    }
  }
  return costs;
}

TEST_CASE("A profile keeps each task's calls apart") {
  const std::string style = GENERATE("PUSHES", "STORES_LAST", "CENTRAL", "PREEMPTS");
  INFO(style);
  const GuestProgram program = scheduler(style);
  const ScratchDir folder;
  const Run run = run_briefly(program, {"--tasks", "current", "--profile", folder / "out",
                                        "--flame-graph", folder / "svg"});
  const std::string text = read_file(folder / "out");
  auto costs = read_callgrind(text);
  constexpr std::size_t kInstructions = 1;
  CHECK(costs["alpha>job"].at(kInstructions) == Approx(101'000).margin(1000));
  CHECK(costs["beta>job"].at(kInstructions) == Approx(202'000).margin(2000));
  CHECK(costs["task beta>beta"].at(0) == Approx(figure(run, "beta/cycles")).margin(200));

  // A round of spin takes 4 cycles: one for the addition, and three for the taken branch.
  const bool is_beta_first = count_of(text, "event: Task1 : Cycles in task beta") == 1;
  const std::size_t of_beta = is_beta_first ? 4 : 5;
  const std::size_t of_alpha = is_beta_first ? 5 : 4;
  CHECK(costs["spin"].at(of_alpha) == Approx(200'000).margin(200));
  CHECK(costs["spin"].at(of_beta) == Approx(400'000).margin(400));
  CHECK(costs["alpha>job"].at(of_alpha) == costs["alpha>job"].at(0));
  CHECK(costs["alpha>job"].at(of_beta) == 0);
  std::int64_t in_all = 0;
  std::int64_t in_beta = 0;
  for (const auto& [name, columns] : costs) {
    if (count_of(name, ">") != 0) continue;
    in_all += columns.at(0);
    in_beta += columns.at(of_beta);
  }
  CHECK(run.stats.at("cycles") == in_all);
  CHECK(figure(run, "beta/cycles") == in_beta);

  CHECK(count_of(read_file(folder / "svg"), "<title>task ") == 2);
  CHECK(count_of(read_file(folder / "svg"), "<title>spin: ") == 2);
  CHECK_THAT(run.err, Catch::Contains("In task alpha:"));
  run_briefly(program,
              {"--tasks", "current", "--profile", folder / "other", "--engine", "interpret"});
  CHECK(read_file(folder / "other") == text);
}

TEST_CASE("A timeline has a track for each task") {
  const std::string flag = GENERATE("-DRESTART", "-DRESET");
  INFO(flag);
  const ScratchDir folder;
  const Run run = run_briefly(scheduler("PUSHES", {flag}),
                              {"--tasks", "current", "--timeline", folder / "json"});
  const auto timeline = nlohmann::json::parse(read_file(folder / "json"));
  std::map<int, std::string> tracks;
  std::map<int, std::vector<nlohmann::json>> open;
  std::map<std::string, std::int64_t> cycles;
  for (const nlohmann::json& event : timeline.at("traceEvents")) {
    const int track = event.at("tid");
    const nlohmann::json& arguments = event.at("args");
    if (event.at("ph") == "M") tracks[track] = arguments.at("name");
    if (event.at("ph") == "B") open[track].push_back(event);
    if (event.at("ph") != "E") continue;
    REQUIRE(!open[track].empty());
    const std::string name = open[track].back().at("name");
    if (tracks.at(track) == "running task") {
      cycles[name] += arguments.at("end_cycle").get<std::int64_t>() -
                      open[track].back().at("args").at("begin_cycle").get<std::int64_t>();
    } else {
      cycles[tracks.at(track) + "/regions/" + name] +=
          arguments.at("own_cycles").get<std::int64_t>();
    }
    open[track].pop_back();
  }
  for (const auto& [track, slices] : open) CHECK(slices.empty());
  CHECK(cycles.size() >= 5);
  for (const auto& [name, sum] : cycles) CHECK(figure(run, name + "/cycles") == sum);
}

TEST_CASE("A trace of a region leaves out the other tasks") {
  const ScratchDir folder;
  const Run run = run_briefly(
      scheduler("PUSHES", {"-DRESTART"}),
      {"--tasks", "current", "--trace", folder / "trace", "--trace-region", "abandoned"});
  const std::string trace = read_file(folder / "trace");
  CHECK(count_of(trace, "\n") ==
        static_cast<std::size_t>(figure(run, "alpha/regions/abandoned/instructions")));
  CHECK(count_of(trace, "spin") == 0);
}

}  // namespace
}  // namespace pqvp::test
