#include "vp/host/line/raw_terminal.hpp"

#include <unistd.h>

#include <csignal>
#include <initializer_list>

namespace pqvp {
namespace {

void restore_and_die(int signal) {
  RawTerminal::restore_all();
  raise(signal);
}

// Signals that are ignored or handled already stay so.
void catch_fatal_signals() {
  struct sigaction action{};
  action.sa_handler = restore_and_die;
  action.sa_flags = SA_RESETHAND;
  for (const int signal : {SIGABRT, SIGALRM, SIGBUS, SIGFPE, SIGHUP, SIGILL, SIGINT, SIGQUIT,
                           SIGSEGV, SIGSYS, SIGTERM, SIGTRAP, SIGUSR1, SIGUSR2, SIGXCPU}) {
    struct sigaction present{};
    sigaction(signal, nullptr, &present);
    if (present.sa_handler == SIG_DFL) sigaction(signal, &action, nullptr);
  }
}

}  // namespace

RawTerminal::RawTerminal(int descriptor, Use use) : descriptor_(descriptor) {
  if (tcgetattr(descriptor, &before_) != 0) return;
  older_ = newest_;
  newest_ = this;
  catch_fatal_signals();

  termios raw = before_;
  cfmakeraw(&raw);
  raw.c_iflag &= ~IXOFF;
  if (use == Use::Person) {
    raw.c_oflag = before_.c_oflag;
    raw.c_lflag |= ISIG;
    raw.c_cc[VSUSP] = raw.c_cc[VQUIT] = _POSIX_VDISABLE;
  }
  tcsetattr(descriptor, TCSANOW, &raw);
}

RawTerminal::~RawTerminal() {
  for (RawTerminal** link = &newest_; *link != nullptr; link = &(*link)->older_) {
    if (*link != this) continue;
    tcsetattr(descriptor_, TCSANOW, &before_);
    *link = older_;
    return;
  }
}

void RawTerminal::restore_all() {
  for (const RawTerminal* terminal = newest_; terminal != nullptr; terminal = terminal->older_) {
    tcsetattr(terminal->descriptor_, TCSANOW, &terminal->before_);
  }
}

}  // namespace pqvp
