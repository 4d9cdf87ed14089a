#include <fmt/core.h>
#include <unistd.h>

#include <chrono>
#include <csignal>

#include "models/common/errors.hpp"
#include "vp/commands.hpp"
#include "vp/installation.hpp"
#include "vp/report/output_file.hpp"
#include "vp/report/results.hpp"
#include "vp/text.hpp"

namespace pqvp {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

volatile std::sig_atomic_t stop_requested = 0;

void catch_signals() {
  struct sigaction action{};
  action.sa_handler = [](int) { stop_requested = 1; };
  // Without SA_RESTART, so that a wait for input ends too.
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction inherited{};
    sigaction(signal, nullptr, &inherited);
    if (signal != SIGHUP || inherited.sa_handler != SIG_IGN) sigaction(signal, &action, nullptr);
  }
  // A closed pipe shows as a failed write, so the stats are still written.
  std::signal(SIGPIPE, SIG_IGN);
}

// Looks after the user while the platform runs: output, progress and Ctrl-C.
class Attendant {
 public:
  Attendant(Platform& platform, Console& console, bool shows_progress)
      : platform_(platform), console_(console), shows_progress_(shows_progress) {}

  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

  void attend() {
    if (stop_requested != 0 || console_.output_failure()) platform_.core().request_halt();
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

OutputFile open_stats(const Options& options, const std::filesystem::path& firmware) {
  for (const std::filesystem::path& input :
       {firmware, Bundle::platforms().resolve(options.platform, "platform"),
        std::filesystem::path(options.uart_input.value_or(""))}) {
    std::error_code missing;
    if (std::filesystem::equivalent(*options.stats, input, missing)) {
      throw InputError(fmt::format("--stats {} would overwrite an input; give another name",
                                   printable(*options.stats)));
    }
  }
  return OutputFile(*options.stats);
}

}  // namespace

int run_firmware(const Options& options, const PlatformConfig& config, Console& console) {
  const std::filesystem::path path = Bundle::images().resolve(options.firmware, "image");
  const ElfImage image(read_input_file(path, "firmware", ElfImage::kMaxFileBytes), path.string());
  std::optional<OutputFile> stats;
  if (options.stats) stats = open_stats(options, path);
  Platform platform("platform", config, options, image, console);

  Attendant attendant(platform, console, !options.quiet && isatty(STDERR_FILENO) != 0);
  platform.core().on_quantum = [&attendant] { attendant.attend(); };
  catch_signals();
  sc_core::sc_start();
  const double host_seconds = attendant.seconds();

  Ending ending = explain_ending(platform, config, image);
  platform.close_regions();
  console.flush();
  if (console.output_failure() && (ending.status == 0 || ending.stop == "interrupted")) {
    ending = {"interrupted", kStatusInterrupted,
              "cannot write to standard output: " + *console.output_failure()};
  }
  const Results results{options, config, image, platform, ending, host_seconds};
  console.write_error(ending.message.empty() ? "" : "pqvp: " + ending.message + "\n");
  if (ending.stop == "mismatch") {
    console.write_error("  For waves around it, run\n    " + format_rerun(results) + "\n");
  }
  for (const std::string& remark : platform.slots().remarks(platform.regions()))
    console.warn(remark);
  if (!options.quiet) console.write_error(format_summary(results));
  if (stats) stats->write(format_stats(results));
  return ending.status;
}

}  // namespace pqvp
