#include "vp/tools/control/socket.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>

#include "vp/cli/signals.hpp"

namespace pqvp::control {
namespace {

bool is_ready(int descriptor, short events, bool waits) {
  constexpr int kSignalCheckMilliseconds = 200;
  pollfd request{descriptor, events, 0};
  return poll(&request, 1, waits ? kSignalCheckMilliseconds : 0) > 0;
}

bool has_failed(ssize_t count) {
  return count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR);
}

}  // namespace

bool has_input(int descriptor, bool waits) { return is_ready(descriptor, POLLIN, waits); }

std::string Socket::read(bool waits) {
  if (waits && stop_requested()) close();
  if (!is_open() || !has_input(descriptor_.get(), waits)) return "";
  std::array<char, 1 << 16> bytes;
  const ssize_t count = recv(descriptor_.get(), bytes.data(), bytes.size(), MSG_DONTWAIT);
  if (has_failed(count)) close();
  return {bytes.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
}

void Socket::write(std::string_view bytes) {
  while (is_open() && !bytes.empty()) {
    const ssize_t count =
        send(descriptor_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (count > 0) {
      bytes.remove_prefix(count);
    } else if (has_failed(count) ||
               (!is_ready(descriptor_.get(), POLLOUT, true) && stop_requested())) {
      close();
    }
  }
}

}  // namespace pqvp::control
