#include <fmt/ranges.h>

#include "vp/report/results.hpp"

namespace pqvp {
namespace {

constexpr u64 kCyclesBefore = 1000;
constexpr u64 kCyclesAfter = 1000;

std::string quoted_for_shell(const std::string& word) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:@";
  if (!word.empty() && word.find_first_not_of(kPlain) == std::string::npos) return word;
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? R"('\'')" : std::string(1, letter);
  return quoted + "'";
}

// The rerun should neither replace the first run's files nor wait for a debugger.
bool is_left_out(std::string_view option) {
  constexpr std::string_view kStems[] = {"--flame-graph", "--gdb",      "--profile", "--signature",
                                         "--stats",       "--timeline", "--trace",   "--waves"};
  return std::ranges::any_of(kStems, [option](auto stem) { return option.starts_with(stem); });
}

}  // namespace

std::string format_rerun(const Results& results) {
  const std::vector<std::string>& given = results.options.command_line;
  const auto dashes = std::ranges::find(given, "--");
  std::vector<std::string> words;
  for (auto word = given.begin(); word != dashes; ++word) {
    if (!is_left_out(*word)) {
      words.push_back(*word);
    } else if (word->find('=') == std::string::npos && word + 1 != dashes) {
      ++word;
    }
  }
  const u64 cycle = results.platform.hart().state().totals.cycles;
  words.insert(words.end(), {"--waves", "mismatch.fst", "--waves-cycles",
                             fmt::format("{}-{}", cycle - std::min(cycle, kCyclesBefore),
                                         cycle + kCyclesAfter)});
  words.insert(words.end(), dashes, given.end());
  std::ranges::transform(words, words.begin(), quoted_for_shell);
  return fmt::format("{}", fmt::join(words, " "));
}

}  // namespace pqvp
