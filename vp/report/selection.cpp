#include "vp/report/selection.hpp"

#include <fmt/ranges.h>

#include <charconv>

#include "vp/text/text.hpp"

namespace pqvp {

std::string format_selection(const verify::Selection& selection) {
  std::vector<std::string> runs;
  const std::vector<std::size_t>& steps = selection.steps;
  for (std::size_t first = 0, last = 0; first < steps.size(); first = ++last) {
    while (last + 1 < steps.size() && steps[last + 1] == steps[last] + 1) ++last;
    runs.push_back(first == last ? std::to_string(steps[first])
                                 : fmt::format("{}-{}", steps[first], steps[last]));
  }
  return fmt::format("{}/{}/{}/{}", selection.episode,
                     verify::kDriveNames[static_cast<u8>(selection.drive)], selection.stall_seed,
                     fmt::join(runs, ","));
}

verify::Drive parse_drive(std::string_view option, std::string_view name) {
  const auto* const found = std::ranges::find(verify::kDriveNames, name);
  if (found != std::end(verify::kDriveNames)) {
    return static_cast<verify::Drive>(found - verify::kDriveNames);
  }
  throw InputError(fmt::format("{}: unknown drive '{}'; valid: {}", option, printable(name),
                               fmt::join(verify::kDriveNames, ", ")));
}

verify::Selection parse_selection(std::string_view text) {
  constexpr u32 kMostSteps = 10'000'000;
  const auto refusal = [text] {
    return InputError(
        fmt::format("--replay: '{}' is not what a failed run prints, such as 17/stalls/2/3,45-47",
                    printable(text)));
  };
  const auto number = [&](std::string_view digits) {
    u32 value = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
    if (error != std::errc() || end != digits.end()) throw refusal();
    return value;
  };
  const std::vector<std::string> parts = split(text, "/");
  if (parts.size() != 4) throw refusal();
  verify::Selection selection{number(parts[0]), parse_drive("--replay", parts[1]),
                              number(parts[2])};
  for (const std::string_view run : split(parts[3], ",")) {
    const std::size_t dash = run.find('-');
    const u32 first = number(run.substr(0, dash));
    const u32 last = dash == std::string_view::npos ? first : number(run.substr(dash + 1));
    const bool rises = first <= last && (selection.steps.empty() || selection.steps.back() < first);
    if (!rises || last >= kMostSteps) throw refusal();
    for (u32 step = first; step <= last; ++step) selection.steps.push_back(step);
  }
  if (selection.steps.empty()) throw refusal();
  return selection;
}

}  // namespace pqvp
