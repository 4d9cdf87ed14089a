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

}  // namespace

std::string command_without(const std::vector<std::string>& given,
                            const std::vector<std::string_view>& stems,
                            const std::vector<std::string>& added) {
  const auto dashes = std::ranges::find(given, "--");
  std::vector<std::string> words;
  for (auto word = given.begin(); word != dashes; ++word) {
    if (std::ranges::none_of(stems, [word](auto stem) { return word->starts_with(stem); })) {
      words.push_back(*word);
    } else if (word->find('=') == std::string::npos && word + 1 != dashes) {
      ++word;
    }
  }
  words.insert(words.end(), added.begin(), added.end());
  words.insert(words.end(), dashes, given.end());
  std::ranges::transform(words, words.begin(), quoted_for_shell);
  return fmt::format("{}", fmt::join(words, " "));
}

// The rerun should neither replace the first run's files nor wait for a debugger.
std::string format_rerun(const Results& results) {
  const u64 cycle = results.ending.origin ? results.ending.origin->cycle
                                          : results.platform.hart().state().totals.cycles;
  return command_without(
      results.options.command_line,
      {"--control", "--coverage", "--flame-graph", "--gdb", "--profile", "--signature", "--stats",
       "--timeline", "--trace", "--waves"},
      {"--waves", "mismatch.fst", "--waves-cycles",
       fmt::format("{}-{}", cycle - std::min(cycle, kCyclesBefore), cycle + kCyclesAfter)});
}

}  // namespace pqvp
