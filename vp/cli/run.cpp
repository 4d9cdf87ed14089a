#include <fmt/format.h>
#include <unistd.h>

#include <chrono>

#include "models/common/errors.hpp"
#include "vp/cli/commands.hpp"
#include "vp/cli/images.hpp"
#include "vp/cli/signals.hpp"
#include "vp/files/run_files.hpp"
#include "vp/host/line/uart_host.hpp"
#include "vp/report/cost_report.hpp"
#include "vp/report/results.hpp"
#include "vp/text/text.hpp"
#include "vp/tools/tool.hpp"

namespace pqvp {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

// Flushes output, shows progress and checks for Ctrl-C while the platform runs.
class RunMonitor {
 public:
  RunMonitor(Platform& platform, Console& console, const RunFiles& files, bool shows_progress)
      : platform_(platform), console_(console), files_(files), shows_progress_(shows_progress) {}

  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

  void poll() {
    if (stop_requested() || console_.has_output_failed() || files_.firmware_met_an_output()) {
      platform_.core().request_halt();
    }
    const Clock::time_point now = Clock::now();
    if (now < next_update_) return;
    next_update_ = now + 100ms;
    console_.flush();
    if (shows_progress_ && now - start_ > 1s) show_progress();
  }

 private:
  void show_progress() {
    constexpr std::size_t kRegionColumns = 40;  // A line that wraps could not be erased.
    const u64 cycles = platform_.hart().state().totals.cycles;
    console_.show_progress(
        fmt::format("pqvp: {} M cycles, {:.0f} s  {}", with_commas(cycles / 1'000'000), seconds(),
                    printable(platform_.regions().innermost().substr(0, kRegionColumns))));
  }

  Platform& platform_;
  Console& console_;
  const RunFiles& files_;
  bool shows_progress_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_update_ = start_;
};

// Publishes the other files even if one of them fails.
void publish_all_but(const OutputFile* stats, RunFiles& files, Ending& ending, Console& console) {
  const bool was_stopped_for_file =
      ending.stop == "interrupted" && !stop_requested() && !console.has_output_failed();
  for (OutputFile& file : files.outputs()) {
    if (&file == stats || publish(file, console)) continue;
    if (ending.status == 0 || (was_stopped_for_file && !file.has_lost_its_reader())) {
      ending.status = kStatusBadInput;
    }
  }
}

// A run that lost its output or never reached the RTL must not look like a pass.
void fail_if_incomplete(Ending& ending, const Platform& platform, Console& console) {
  if (console.report_output_failure() && ending.status == 0) {
    ending = {"interrupted", kStatusInterrupted};
  }
  for (const std::string& remark : platform.blocks().remarks(platform.regions()))
    console.warn(remark);
  if (ending.status == 0 && platform.blocks().missed_rtl_region()) ending.status = kStatusBadInput;
}

// Reading a technology takes a quarter of the start-up. Apart from the stats, only the check of the
// clock needs it, and every bundled platform is known to pass that.
bool needs_cost(const Options& options, const PlatformConfig& config) {
  return options.stats || options.control || !options.assignments.empty() ||
         config.files.size() != config.bundled.size();
}

// The main image comes first.
std::vector<ImageFile> image_files(const Options& options, const PlatformConfig& config,
                                   RunFiles& files) {
  ImageFile main = ImageFile::named(options.firmware);
  if (!main.address) main.path = resolve_image(options.firmware, config);
  files.add_input("the firmware", main.path);
  std::vector<ImageFile> all = {main};
  for (const std::string& load : options.loads) {
    files.add_input("--load", all.emplace_back(ImageFile::named(load)).path);
  }
  return all;
}

}  // namespace

bool publish(OutputFile& file, Console& console) {
  try {
    file.publish();
    return true;
  } catch (const InputError& error) {
    console.report(fmt::format("pqvp: {}\n", error.what()));
    return false;
  }
}

int run_firmware(const Options& options, const PlatformConfig& config, Console& console) {
  RunFiles files;
  const Firmware image(image_files(options, config, files));
  for (const fs::path& file : config.files) files.add_input("the platform file", file);
  const cost::Chip chip =
      needs_cost(options, config) ? cost::estimate_chip(config, image.entry()) : cost::Chip();
  for (const fs::path& file : chip.technology.files) files.add_input("the technology file", file);
  if (options.uart_input) files.add_input("--uart-input", *options.uart_input);
  OutputFile* const stats = options.stats ? &files.add_output("--stats", *options.stats) : nullptr;
  Platform platform("platform", config, options, image, console, files);
  for (const std::string& remark : image.remarks()) console.warn(remark);
  if (const auto warning = check_clock(chip)) console.warn(*warning);
  UartHost uarts(options, platform, console, files);

  RunMonitor monitor(platform, console, files, !options.quiet && isatty(STDERR_FILENO) != 0);
  const auto tools = make_tools({options, config, image, platform, console, files, uarts, chip});
  platform.core().on_quantum = [&] {
    uarts.poll();
    monitor.poll();
    for (const auto& tool : tools) tool->poll();
  };
  platform.core().hart().pause_when(stop_flag());
  catch_signals();
  sc_core::sc_start();
  const double host_seconds = monitor.seconds();

  Ending ending = explain_ending(platform, config, image);
  platform.close_regions();
  console.flush();
  // Firmware that failed may not have opened its files yet, so protect any that its arguments name.
  if (ending.status != 0) {
    for (const std::string& argument : options.arguments) {
      files.keep_for_firmware(fs::path(options.host_dir) / argument);
    }
  }
  for (const auto& tool : tools) tool->finish(ending);
  uarts.finish(ending);
  platform.blocks().close_waves(console);
  publish_all_but(stats, files, ending, console);
  fail_if_incomplete(ending, platform, console);
  const RamUse ram = platform.measure_ram();
  if (ram.warning) console.warn(*ram.warning);
  const Results results{options, config, image, platform, ending, ram, chip, host_seconds};
  if (!ending.message.empty()) console.report("pqvp: " + ending.message + "\n");
  if (ending.stop == "mismatch") {
    console.write_error("  For waves around it, run\n    " + format_rerun(results) + "\n");
  }
  if (!options.quiet) console.report(format_summary(results));
  if (stats == nullptr) return ending.status;
  // Write the stats however the run ended, so that no script mistakes an older file for them.
  write_stats(results, *stats);
  return publish(*stats, console) ? ending.status : kStatusBadInput;
}

}  // namespace pqvp
