#include "vp/tools/gdb/monitor.hpp"

#include <fmt/format.h>

#include "vp/text/text.hpp"

namespace pqvp::gdb {
namespace {

constexpr std::string_view kHelp =
    "monitor cycles            Cycles and instructions since the run began\n"
    "monitor counters [BLOCK]  The counters of the stats file\n"
    "monitor regions           The open region, and the calls that have ended\n";

std::string counters_of(std::string_view wanted, const Platform& platform) {
  std::string text;
  std::vector<std::string> names;
  for (const BlockReport& block : platform.reports()) {
    names.push_back(block.name);
    if (!wanted.empty() && wanted != block.name) continue;
    for (const Counter& counter : block.counters()) {
      text += fmt::format("{}.{} {}\n", block.name, counter.name, counter.value);
    }
  }
  return text.empty()
             ? fmt::format("no block '{}'; {}\n", printable(wanted), suggest(wanted, names))
             : text;
}

std::string regions_of(const Regions& regions) {
  std::string text =
      fmt::format("in {}\n", regions.depth() == 0 ? "no region" : regions.innermost());
  for (const Region& region : regions.all()) {
    if (region.calls == 0) continue;
    text +=
        fmt::format("{}: {} cycles in {} calls\n", region.path, region.total.cycles, region.calls);
  }
  return text;
}

}  // namespace

std::string answer_monitor(std::string_view command, const Platform& platform) {
  command = trim(command);
  const std::string_view word = command.substr(0, command.find(' '));
  const core::Totals& totals = platform.hart().state().totals;
  if (command == "cycles") {
    return fmt::format("{} cycles, {} instructions\n", totals.cycles,
                       totals.events[core::kRetired]);
  }
  if (word == "counters") return counters_of(trim(command.substr(word.size())), platform);
  return command == "regions" ? regions_of(platform.regions()) : std::string(kHelp);
}

}  // namespace pqvp::gdb
