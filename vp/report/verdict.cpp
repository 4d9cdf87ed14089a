#include "vp/report/verdict.hpp"

#include <fmt/ranges.h>

#include "vp/config/values.hpp"
#include "vp/report/results.hpp"
#include "vp/report/selection.hpp"
#include "vp/text/text.hpp"

namespace pqvp {
namespace {

constexpr std::size_t kMaxLogLines = 60;

std::string varied_settings(const Verdict& verdict) {
  std::string text;
  for (const SettingSpec& spec : verdict.block.specs) {
    const u64 value = verdict.report.failure->settings.at(spec.key);
    if (value == verdict.block.values.at(spec.key)) continue;
    text += fmt::format(" {}.{}={}", verdict.block.name, spec.key, format_value(spec, value));
  }
  return text.empty() ? text : "\n  with" + text;
}

}  // namespace

int Verdict::status() const {
  return report.failure ? kStatusMismatch : report.was_interrupted ? kStatusInterrupted : 0;
}

std::string_view Verdict::stop() const {
  return report.failure ? "mismatch" : report.was_interrupted ? "interrupted" : "exit";
}

std::string format_failure(const Verdict& verdict) {
  if (!verdict.report.failure) return "";
  const verify::Failure& failure = *verdict.report.failure;
  const verify::Selection& selection = failure.selection;
  std::string text =
      fmt::format("mismatch: {}\n  in {} of the {} steps of episode {}, driven {}{}",
                  failure.message, selection.steps.size(), failure.episode_steps, selection.episode,
                  verify::kDriveNames[static_cast<u8>(selection.drive)], varied_settings(verdict));
  const std::size_t left_out = failure.log.size() - std::min(failure.log.size(), kMaxLogLines);
  if (left_out != 0) text += fmt::format("\n    ({} earlier lines)", left_out);
  for (const std::string& line : std::span(failure.log).subspan(left_out)) {
    text += "\n    " + printable(line);
  }
  const std::string command = command_without(
      verdict.options.command_line,
      {"--drive", "--junit", "--replay", "--shrink", "--stats", "--steps", "--waves"},
      {"--replay", format_selection(selection)});
  return text +
         fmt::format(
             "\n  To replay it, run\n    {0}\n  For its waves, run\n    {0} --waves mismatch.fst",
             command);
}

std::string format_summary(const Verdict& verdict) {
  const verify::Report& report = verdict.report;
  const char* const outcome = report.failure           ? "failed"
                              : report.was_interrupted ? "was interrupted"
                                                       : "passed";
  return fmt::format(
             "pqvp: {} {} with seed {}: {} steps in {} episode{}, {} compared, in {:.2f} s\n",
             verdict.block.name, outcome, verdict.options.seed, with_commas(report.steps),
             with_commas(report.episodes), report.episodes == 1 ? "" : "s",
             with_commas(report.compared), verdict.host_seconds) +
         (report.failure ? "" : summarise_coverage(report.coverage, "  "));
}

std::string format_junit(const Verdict& verdict) {
  const verify::Report& report = verdict.report;
  const std::string name = xml_text(verdict.block.name);
  std::string outcome;
  if (report.failure) {
    outcome = fmt::format("      <failure message=\"{}\">{}</failure>\n",
                          xml_text(report.failure->message), xml_text(format_failure(verdict)));
  } else if (report.was_interrupted) {
    outcome = "      <error message=\"interrupted\"/>\n";
  }
  const std::vector<std::string> exercised = report.coverage.exercised();
  const std::string coverage =
      fmt::format("Exercised {} of {} coverage points: {}\nNever exercised: {}", exercised.size(),
                  report.coverage.total(), fmt::join(exercised, "; "),
                  fmt::join(report.coverage.missed(), "; "));
  return fmt::format(R"(<?xml version="1.0" encoding="utf-8"?>
<testsuites>
  <testsuite name="pqvp verify" tests="1" failures="{0:d}" errors="{1:d}" time="{2:.3f}">
    <testcase classname="verify.{3}" name="{3} seed {4}" time="{2:.3f}">
{5}      <system-out>{6}</system-out>
    </testcase>
  </testsuite>
</testsuites>
)",
                     report.failure.has_value(), !report.failure && report.was_interrupted,
                     verdict.host_seconds, name, verdict.options.seed, outcome, xml_text(coverage));
}

}  // namespace pqvp
