#include "vp/cli/signals.hpp"

#include <unistd.h>

#include <chrono>
#include <csignal>
#include <initializer_list>

#include "vp/host/line/raw_terminal.hpp"
#include "vp/report/ending.hpp"

namespace pqvp {
namespace {

std::atomic<bool> signalled = false;

// Tools such as `timeout` send their signal twice at once, which is still one request.
void note_signal(int /*signal*/) {
  static std::chrono::steady_clock::time_point first;
  const auto now = std::chrono::steady_clock::now();
  if (!signalled.exchange(true)) first = now;
  if (now - first < std::chrono::seconds(1)) return;
  RawTerminal::restore_all();
  _exit(kStatusInterrupted);
}

}  // namespace

void ignore_write_signals() {
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
}

void catch_signals() {
  struct sigaction action{};  // No SA_RESTART, so that a signal interrupts a blocking call.
  action.sa_handler = note_signal;
  sigfillset(&action.sa_mask);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction inherited{};
    sigaction(signal, nullptr, &inherited);
    if (signal != SIGHUP || inherited.sa_handler != SIG_IGN) sigaction(signal, &action, nullptr);
  }
}

const std::atomic<bool>& stop_flag() { return signalled; }

}  // namespace pqvp
