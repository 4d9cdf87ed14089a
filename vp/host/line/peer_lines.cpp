#include "vp/host/line/peer_lines.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/ioctl.h>

#include <cstdlib>
#include <cstring>
#include <thread>

#include "models/common/errors.hpp"
#include "vp/files/streams.hpp"

namespace pqvp {
namespace {

using namespace std::chrono_literals;

// Two runs that are started together need not be ready in order.
constexpr int kConnectAttempts = 50;
constexpr auto kConnectInterval = 100ms;
// Serial libraries and terminal programs discard their input just after they open a port.
constexpr auto kTimeToSetUpPort = 100ms;

bool has_unsent_bytes(const Descriptor& descriptor) {
  int count = 0;
  return ioctl(descriptor.get(), TIOCOUTQ, &count) == 0 && count > 0;
}

}  // namespace

bool PeerLine::is_connected() {
  if (!has_peer_) has_peer_ = find_peer();
  return has_peer_;
}

void PeerLine::send(char byte) {
  if (!has_hung_up_) pending_ += byte;
}

void PeerLine::transmit() {
  if (!is_connected()) return;
  has_hung_up_ |= (ready_events(descriptor_.get(), 0) & (POLLHUP | POLLERR)) != 0;
  while (!has_hung_up_ && unsent() != 0) {
    const ssize_t count = ::write(descriptor_.get(), &pending_[sent_], unsent());
    if (count < 0 && (errno == EAGAIN || errno == EINTR)) break;
    has_hung_up_ = count <= 0;
    sent_ += std::max<ssize_t>(count, 0);
  }
  if (has_hung_up_) sent_ = pending_.size();
  if (sent_ >= unsent()) pending_.erase(0, std::exchange(sent_, 0));
}

bool PeerLine::has_delivered() {
  return unsent() == 0 && (!has_peer_ || has_hung_up_ || !has_bytes_in_transit());
}

std::string PeerLine::receive() {
  if (has_input_ended_ || !is_connected()) return "";
  std::optional<std::string> bytes = read_available(descriptor_.get());
  has_input_ended_ = !bytes;
  return std::move(bytes).value_or("");
}

pollfd PeerLine::awaited() const {
  const int events = (has_input_ended_ ? 0 : POLLIN) | (unsent() == 0 ? 0 : POLLOUT);
  return {has_peer_ ? descriptor_.get() : -1, static_cast<short>(events), 0};
}

TcpLine::TcpLine(Role role, u16 port) {
  if (role == Role::Listens) {
    listener_.emplace(port, "--uart tcp:");
    return;
  }
  for (int attempt = 1; descriptor_ = connect_to_loopback(port), !descriptor_.is_open();
       ++attempt) {
    if (errno != ECONNREFUSED || attempt == kConnectAttempts) {
      throw InputError(fmt::format(
          "--uart: cannot connect to 127.0.0.1:{0}: {1}; start the peer, as with --uart tcp:{0}",
          port, std::strerror(errno)));
    }
    std::this_thread::sleep_for(kConnectInterval);
  }
}

// Closing a socket with input unread would reset the connection, which the peer sees as an error.
TcpLine::~TcpLine() {
  constexpr int kMaxReads = 256;  // The peer may never stop.
  for (int reads = 0; reads < kMaxReads && !receive().empty();) ++reads;
}

bool TcpLine::find_peer() {
  if (listener_) descriptor_ = listener_->accept();
  if (listener_ && descriptor_.is_open()) listener_->stop_listening();
  return descriptor_.is_open();
}

bool TcpLine::has_bytes_in_transit() { return has_unsent_bytes(descriptor_); }

PtyLine::PtyLine() {
  descriptor_ = Descriptor(posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC));
  const int master = descriptor_.get();
  termios mode{};
  if (master < 0 || grantpt(master) != 0 || unlockpt(master) != 0 ||
      tcgetattr(master, &mode) != 0) {
    throw InputError(fmt::format("--uart: cannot make a pseudo-terminal: {}; use --uart tcp:0",
                                 std::strerror(errno)));
  }
  path_ = ptsname(master);
  cfmakeraw(&mode);
  tcsetattr(master, TCSANOW, &mode);
  // Once the other end has been opened and closed, POLLHUP tells that nobody has it open.
  open_other_end();
}

Descriptor PtyLine::open_other_end() const {
  return Descriptor(open(path_.c_str(), O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC));
}

// A program such as stty, which opens the port for a moment and sends nothing, is not the peer.
bool PtyLine::find_peer() {
  const short events = ready_events(descriptor_.get(), POLLIN);
  if ((events & POLLIN) != 0) return true;
  if ((events & POLLHUP) != 0) {
    opened_at_.reset();
    return false;
  }
  const auto now = std::chrono::steady_clock::now();
  opened_at_ = opened_at_.value_or(now);
  return now - *opened_at_ >= kTimeToSetUpPort;
}

// Closing our end discards what the peer has not read. The kernel moves bytes across in batches, so
// one look could fall between two of them.
bool PtyLine::has_bytes_in_transit() {
  const bool is_empty = (ready_events(open_other_end().get(), POLLIN) & POLLIN) == 0;
  times_found_empty_ = is_empty ? times_found_empty_ + 1 : 0;
  return times_found_empty_ < 2;
}

TerminalLine::TerminalLine(Descriptor terminal) : raw_(terminal.get(), RawTerminal::Use::Wire) {
  descriptor_ = std::move(terminal);
}

bool TerminalLine::has_bytes_in_transit() { return has_unsent_bytes(descriptor_); }

}  // namespace pqvp
