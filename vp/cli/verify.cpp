#include <fmt/format.h>

#include <chrono>

#include "models/common/errors.hpp"
#include "vp/cli/commands.hpp"
#include "vp/cli/signals.hpp"
#include "vp/config/implementations.hpp"
#include "vp/files/run_files.hpp"
#include "vp/platform/memories.hpp"
#include "vp/report/ending.hpp"
#include "vp/report/selection.hpp"
#include "vp/report/verdict.hpp"
#include "vp/text/text.hpp"

namespace pqvp {
namespace {

// Those that --set gives, or that the platform has changed.
std::set<std::string, std::less<>> chosen_settings(const Section& section) {
  std::set<std::string, std::less<>> keys;
  for (const SettingSpec& spec : section.specs) {
    const auto origin = section.origins.find(spec.key);
    if (section.values.at(spec.key) != spec.initial ||
        (origin != section.origins.end() && origin->second.place.starts_with("--set"))) {
      keys.insert(spec.key);
    }
  }
  return keys;
}

verify::Subject subject_of(const Section& section, const Choice& choice,
                           const PlatformConfig& config, const Options& options, RunFiles& files) {
  verify::Subject subject{section.block, settings_with_wait_states(config, section),
                          chosen_settings(section), plugin_for(section, choice, options.quiet),
                          rtl_options_for(section, choice)};
  subject.options.compares_cycles &= !options.ignore_cycles;
  subject.options.plusargs = options.plusargs;
  for (const std::filesystem::path& file : config.files) files.add_input("the platform file", file);
  for (const std::string& file : choice.rtl) files.add_input("the RTL", file);
  for (const std::string& file : section.words("model")) files.add_input("the model", file);
  files.add_input("the plug-in", subject.plugin);
  return subject;
}

std::set<verify::Drive> drives_of(const Options& options, const std::string& block,
                                  verify::Drive wildest) {
  std::set<verify::Drive> drives;
  for (const std::string& name : options.drives) drives.insert(parse_drive("--drive", name));
  if (!drives.empty() && *drives.begin() > wildest) {
    throw InputError(fmt::format("--drive: {} has none past {}", block,
                                 verify::kDriveNames[static_cast<u8>(wildest)]));
  }
  for (u8 drive = 0; options.drives.empty() && drive <= static_cast<u8>(wildest); ++drive) {
    drives.insert(verify::Drive{drive});
  }
  return drives;
}

// The failure's own run has no log, so it is replayed once it is shrunk.
verify::Report search(verify::Verifier& verifier, const Options& options, const std::string& block,
                      Console& console) {
  verify::Report report = verifier.run(options.steps.value_or(verifier.default_steps()),
                                       drives_of(options, block, verifier.wildest_drive()));
  if (!report.failure || options.shrink_seconds == 0) return report;
  console.flush();
  report.failure = verifier.shrink(*report.failure, std::chrono::seconds(options.shrink_seconds));
  if (const auto logged = verifier.replay(report.failure->selection).failure)
    report.failure = logged;
  return report;
}

}  // namespace

int verify_block(const Options& options, const PlatformConfig& config, Console& console) {
  const auto start = std::chrono::steady_clock::now();
  const auto [name, choice] = choose_for_verification(config, options.verified);
  const Section& section = config.section(name);
  RunFiles files;
  verify::Verifier verifier(subject_of(section, choice, config, options, files), options.seed,
                            stop_requested);
  const auto output = [&files](const char* option, const std::optional<std::string>& path,
                               OutputFile::Writer writer = OutputFile::Writer::Appends) {
    return path ? &files.add_output(option, *path, writer) : nullptr;
  };
  OutputFile* const stats = output("--stats", options.stats);
  OutputFile* const junit = output("--junit", options.junit);
  OutputFile* const waves = output("--waves", options.waves, OutputFile::Writer::Seeks);
  WaveFile wave_file{[waves] { return waves->draft(); }};

  catch_signals();
  const verify::Report report = options.replay
                                    ? verifier.replay(parse_selection(*options.replay),
                                                      waves != nullptr ? &wave_file : nullptr)
                                    : search(verifier, options, name, console);
  if (report.wave_failure) waves->fail(*report.wave_failure);
  const Verdict verdict{
      options, config, section, report,
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()};
  if (report.failure) console.report("pqvp: " + format_failure(verdict) + "\n");
  if (!options.quiet) console.report(format_summary(verdict));
  if (stats != nullptr) stats->append(format_stats(verdict));
  if (junit != nullptr) junit->append(format_junit(verdict));

  int status = verdict.status();
  for (OutputFile& file : files.outputs()) {
    if (!publish(file, console) && status == 0) status = kStatusBadInput;
  }
  return status;
}

}  // namespace pqvp
