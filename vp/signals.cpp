#include "vp/signals.hpp"

#include <csignal>
#include <initializer_list>

namespace pqvp {
namespace {

volatile std::sig_atomic_t signalled = 0;

}  // namespace

void catch_signals() {
  struct sigaction action{};  // Without SA_RESTART, so that system calls return.
  action.sa_handler = [](int) { signalled = 1; };
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction inherited{};
    sigaction(signal, nullptr, &inherited);
    if (signal != SIGHUP || inherited.sa_handler != SIG_IGN) sigaction(signal, &action, nullptr);
  }
  // A closed pipe shows as a failed write, so the stats are still written.
  std::signal(SIGPIPE, SIG_IGN);
}

bool stop_requested() { return signalled != 0; }

}  // namespace pqvp
