#include "vp/tools/gdb/monitor.hpp"

#include <fmt/format.h>

#include "vp/config/values.hpp"
#include "vp/text/text.hpp"

namespace pqvp::gdb {
namespace {

constexpr std::string_view kHelp =
    "monitor cycles            Cycles and instructions since the run began\n"
    "monitor counters [BLOCK]  The counters of the stats file\n"
    "monitor regions           The open region, and the calls that have ended\n"
    "monitor reset [halt]      Reset the platform, and stop before the first instruction\n"
    "monitor catch on|off      Stop at exceptions that the firmware would handle\n"
    "monitor max-cycles N      Move the limit of --max-cycles\n";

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
  if (!text.empty()) return text;
  throw InputError(fmt::format("no block '{}'; {}", printable(wanted), suggest(wanted, names)));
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

Monitor::Monitor(const ToolContext& context, control::RunControl& control)
    : context_(context), control_(control) {}

std::string Monitor::answer(std::string_view command) {
  const std::vector<std::string> words = split(command, " \t");
  const auto is = [&words](std::string_view name, std::size_t arguments) {
    return words.size() == 1 + arguments && words.front() == name;
  };
  Platform& platform = context_.platform;
  if (words.empty() || is("help", 0)) return std::string(kHelp);
  if (is("cycles", 0)) {
    const core::Totals& totals = platform.hart().state().totals;
    return fmt::format("{} cycles, {} instructions\n", totals.cycles,
                       totals.events[core::kRetired]);
  }
  if (is("counters", 0)) return counters_of("", platform);
  if (is("counters", 1)) return counters_of(words[1], platform);
  if (is("regions", 0)) return regions_of(platform.regions());
  // OpenOCD has the last two spellings, and editors send them.
  if (is("reset", 0) || (is("reset", 1) && (words[1] == "halt" || words[1] == "init"))) {
    const std::string warning = reset();
    return warning.empty() ? "" : "warning: " + warning + "\n";
  }
  if (is("catch", 1) && (words[1] == "on" || words[1] == "off")) {
    control_.catch_exceptions(words[1] == "on");
    return "";
  }
  if (is("max-cycles", 1)) {
    const SettingSpec spec{"max-cycles", Unit::Cycles, 1'000'000, 1, kNever};
    platform.core().set_max_cycles(parse_value(spec, words[1]).value);
    if (control_.stop().ending.stop == "limit") control_.note_change();
    return "";
  }
  throw InputError(fmt::format("unknown monitor command '{}'; these are known:\n{}",
                               printable(trim(command)), trim(kHelp)));
}

std::string Monitor::reset() {
  control_.reset();
  if (time_of_firmware() == time_at_start_) return "";
  return fmt::format(
      "{} has changed, but a reset brings back the program that pqvp started with; use `load` "
      "after it, or start pqvp again",
      printable(context_.options.firmware));
}

std::optional<std::filesystem::file_time_type> Monitor::time_of_firmware() const {
  std::error_code error;
  const auto time = std::filesystem::last_write_time(context_.options.firmware, error);
  return error ? std::nullopt : std::optional(time);
}

}  // namespace pqvp::gdb
