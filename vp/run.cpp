#include <fmt/format.h>
#include <unistd.h>

#include <chrono>

#include "models/common/errors.hpp"
#include "vp/commands.hpp"
#include "vp/installation.hpp"
#include "vp/report/output_file.hpp"
#include "vp/report/results.hpp"
#include "vp/signals.hpp"
#include "vp/text.hpp"
#include "vp/tools/tool.hpp"

namespace pqvp {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

// Looks after the user while the platform runs: output, progress and Ctrl-C.
class Attendant {
 public:
  Attendant(Platform& platform, Console& console, bool shows_progress)
      : platform_(platform), console_(console), shows_progress_(shows_progress) {}

  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

  void attend() {
    if (stop_requested() || console_.output_failure()) platform_.core().request_halt();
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
  bool shows_progress_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_update_ = start_;
};

bool is_same_file(const fs::path& a, const fs::path& b) {
  std::error_code error;
  if (fs::exists(a, error)) return fs::is_regular_file(a, error) && fs::equivalent(a, b, error);
  return fs::weakly_canonical(fs::absolute(a, error), error) ==
         fs::weakly_canonical(fs::absolute(b, error), error);
}

void require_outputs_apart(const Options& options, const fs::path& firmware) {
  std::vector<fs::path> taken = {firmware,
                                 Bundle::platforms().resolve(options.platform, "platform")};
  if (options.uart_input) taken.emplace_back(*options.uart_input);
  for (const auto& [option, output] : {std::pair{"--stats", options.stats},
                                       {"--waves", options.waves},
                                       {"--trace", options.trace},
                                       {"--timeline", options.timeline},
                                       {"--profile", options.profile},
                                       {"--flame-graph", options.flame_graph}}) {
    if (!output) continue;
    if (std::ranges::any_of(taken,
                            [&](const fs::path& other) { return is_same_file(*output, other); })) {
      throw InputError(
          fmt::format("{} {} would overwrite an input or another output; give another name", option,
                      printable(*output)));
    }
    taken.emplace_back(*output);
  }
}

// A file that cannot be written does not cost the user the others.
void finish_tools(const std::vector<std::unique_ptr<Tool>>& tools, Ending& ending,
                  Console& console) {
  for (const auto& tool : tools) {
    try {
      tool->finish(ending);
    } catch (const InputError& error) {
      console.report(fmt::format("pqvp: {}\n", error.what()));
      if (ending.status == 0) ending.status = kStatusBadInput;
    }
  }
}

// A run that lost its output or never reached the RTL must not look like a pass.
void fail_if_incomplete(Ending& ending, const Platform& platform, Console& console) {
  if (const std::optional<std::string>& failure = console.output_failure()) {
    console.report("pqvp: cannot write to standard output: " + *failure + "\n");
    if (ending.status == 0) ending = {"interrupted", kStatusInterrupted};
  }
  for (const std::string& remark : platform.slots().remarks(platform.regions()))
    console.warn(remark);
  if (ending.status == 0 && platform.slots().missed_rtl_region()) ending.status = kStatusBadInput;
}

}  // namespace

int run_firmware(const Options& options, const PlatformConfig& config, Console& console) {
  const std::filesystem::path path = Bundle::images().resolve(options.firmware, "image");
  const ElfImage image(read_input_file(path, "firmware", ElfImage::kMaxFileBytes), path.string());
  require_outputs_apart(options, path);
  std::optional<OutputFile> stats;
  if (options.stats) stats.emplace(*options.stats);
  Platform platform("platform", config, options, image, console);

  Attendant attendant(platform, console, !options.quiet && isatty(STDERR_FILENO) != 0);
  const auto tools = make_tools({options, config, image, platform, console});
  platform.core().on_quantum = [&] {
    attendant.attend();
    for (const auto& tool : tools) tool->attend();
  };
  catch_signals();
  sc_core::sc_start();
  const double host_seconds = attendant.seconds();

  Ending ending = explain_ending(platform, config, image);
  platform.close_regions();
  console.flush();
  finish_tools(tools, ending, console);
  fail_if_incomplete(ending, platform, console);
  const Results results{options, config, image, platform, ending, host_seconds};
  if (!ending.message.empty()) console.report("pqvp: " + ending.message + "\n");
  if (ending.stop == "mismatch") {
    console.write_error("  For waves around it, run\n    " + format_rerun(results) + "\n");
  }
  if (!options.quiet) console.report(format_summary(results));
  if (stats) stats->write(format_stats(results));
  return ending.status;
}

}  // namespace pqvp
