#include "vp/files/streams.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>

#include "vp/cli/signals.hpp"

namespace pqvp {

void fill_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // The reading end of a new pipe gets the lowest free number, which is this stream's.
    std::array<int, 2> ends{};
    if (fcntl(stream, F_GETFD) < 0 && pipe(ends.data()) == 0) close(ends[1]);
  }
}

bool names_stream(const std::filesystem::path& path) {
  const std::filesystem::path folder = path.lexically_normal().parent_path();
  return folder == "/dev" || folder == "/dev/fd" || folder == "/proc/self/fd";
}

short ready_events(int descriptor, short wanted) {
  pollfd stream{descriptor, wanted, 0};
  poll(&stream, 1, 0);
  return stream.revents;
}

std::optional<std::string> read_available(int descriptor) {
  if (ready_events(descriptor, POLLIN) == 0) return "";
  std::array<char, 1 << 16> bytes;
  const ssize_t count = read(descriptor, bytes.data(), bytes.size());
  if (count > 0) return std::string(bytes.data(), count);
  if (count < 0 && (errno == EAGAIN || errno == EINTR)) return "";
  return std::nullopt;
}

bool wait_until_ready(int descriptor, short event) {
  pollfd stream{descriptor, event, 0};
  return errno == EAGAIN && poll(&stream, 1, -1) > 0;
}

bool write_all(int descriptor, std::string_view bytes) {
  constexpr int kGraceMilliseconds = 100;
  while (!bytes.empty()) {
    pollfd stream{descriptor, POLLOUT, 0};
    if (stop_requested() && poll(&stream, 1, kGraceMilliseconds) <= 0) break;
    const std::size_t size =
        stop_requested() ? std::min<std::size_t>(bytes.size(), PIPE_BUF) : bytes.size();
    const ssize_t written = ::write(descriptor, bytes.data(), size);
    if (written >= 0) {
      bytes.remove_prefix(written);
    } else if (!wait_until_ready(descriptor, POLLOUT) && errno != EINTR) {
      return false;
    }
  }
  return true;
}

}  // namespace pqvp
