#include <map>
#include <sstream>

#include "tests/vp/each_implementation.hpp"

namespace pqvp::test {
namespace {

using Events = std::array<std::uint64_t, 4>;  // Cycles, instructions, stalls and misses.

void add(Events& sum, const Events& more) {
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += more[i];
}

// What a reader of the format makes of a file.
struct Callgrind {
  explicit Callgrind(const std::string& text) {
    std::istringstream lines(text);
    std::map<std::string, std::string> names;
    std::string function;
    std::string callee;
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with("fn=") || line.starts_with("cfn=")) {
        const std::size_t open = line.find('(');
        const std::size_t close = line.find(')');
        std::string& name = names[line.substr(open, close - open)];
        if (name.empty()) name = line.substr(close + 2);
        (line[0] == 'c' ? callee : function) = name;
      } else if (line.starts_with("calls=")) {
        calls[{function, callee}] += std::stoull(line.substr(6));
      } else if (line.starts_with("0x")) {
        read_costs(line, function, std::exchange(callee, ""));
      }
    }
  }

  void read_costs(const std::string& line, const std::string& function, const std::string& callee) {
    std::istringstream words(line);
    std::string address;
    int number = 0;
    Events events{};
    words >> address >> number >> events[0] >> events[1] >> events[2] >> events[3];
    if (!callee.empty()) return add(inclusive[{function, callee}], events);
    add(own[function], events);
    add(by_line[number], events);
    add(total, events);
  }

  std::map<std::string, Events> own;
  std::map<int, Events> by_line;
  std::map<std::pair<std::string, std::string>, std::uint64_t> calls;
  std::map<std::pair<std::string, std::string>, Events> inclusive;
  Events total{};
};

struct Profiled {
  Run run;
  std::string callgrind;
  std::string svg;
};

Profiled profile(const std::string& firmware, Options options = {}) {
  const ScratchDir folder;
  options.insert(options.end(), {"--profile", folder / "out", "--flame-graph", folder / "svg"});
  Run run = run_with_stats(firmware, options);
  return {std::move(run), read_file(folder / "out"), read_file(folder / "svg")};
}

}  // namespace

TEST_CASE("a profile has each function's own costs and its callers'") {
  const GuestProgram program = GuestProgram::assembly(R"(
    li s0, 100; la s1, "leaf<&>"
  1: jal outer; jalr s1; addi s0, s0, -1; bnez s0, 1b
    finish zero
  outer: addi sp, sp, 64; j "leaf<&>"
    .size outer, . - outer
  "leaf<&>": lw t1, 0(sp); addi t1, t1, 1; ret
    .size "leaf<&>", . - "leaf<&>"
  )");
  const Profiled profiled = profile(program.elf());
  Callgrind file(profiled.callgrind);
  // A leaf takes 1 + 2 + 2 cycles, and 32 more where `outer` has moved to a new line.
  CHECK(file.own["leaf<&>"] == Events{200 * 5 + 3200, 600, 400 + 3200, 100});
  CHECK(file.own["outer"] == Events{300, 200, 100, 0});
  CHECK(file.calls[{"outer", "leaf<&>"}] == 100);
  CHECK(file.inclusive[{"_start", "leaf<&>"}] == Events{500, 300, 200, 0});
  CHECK(file.inclusive[{"_start", "outer"}] == Events{300 + 500 + 3200, 500, 3500, 100});
  CHECK_THAT(profiled.run.err, contains("4,200") && contains("200  leaf<&>"));
  CHECK_THAT(profiled.svg, contains("<title>leaf&#60;&#38;&#62;: 3,700 cycles") && !contains("<&"));
}

TEST_CASE("a profile gives source lines, and survives deep recursion") {
  const GuestProgram program = GuestProgram::c(R"(
    volatile int sink;
    __attribute__((noinline)) void deep(int n) { if (n) deep(n - 1); sink = n; }
    int main(void) {
      deep(2000);
  #line 5000
      __asm__ volatile(".rept 77; nop; .endr");
      return 0;
    })");
  Callgrind file(profile(program.elf()).callgrind);
  CHECK(file.by_line[5000][1] == 77);
  CHECK(file.calls[{"deep", "deep"}] == 2000);
  CHECK(file.inclusive[{"main", "deep"}] == file.own["deep"]);
}

TEST_CASE("an image's profile adds up to its stats, with either engine and with RTL") {
  const std::string image = "hqc-128-tyrca-paper";
  const Profiled profiled = profile(image);
  const Run& run = profiled.run;
  CHECK(run.results() == run_with_stats(image).results());
  CHECK(Callgrind(profiled.callgrind).total ==
        Events{run.stats.at("cycles"), run.stats.at("instructions"),
               run.counters("core").at("stall_cycles"), run.counters("cache").at("refills")});
  for (const Options& options : {Options{"--engine", "interpret"},
                                 Options{"--lockstep", "cache,tyrca", "--rtl-from", "keypair"}}) {
    const Profiled other = profile(image, options);
    CHECK((other.callgrind == profiled.callgrind));
    CHECK((other.svg == profiled.svg));
  }
}

}  // namespace pqvp::test
