#include "vp/tools/gdb/connection.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <utility>

#include "vp/cli/signals.hpp"

namespace pqvp::gdb {
namespace {

// gdb waits for each answer, so a client that queues more packets is not gdb, and is dropped.
constexpr std::size_t kMaxQueuedPackets = 4096;

// Returns false if a signal has asked for a stop, or if the socket is not ready and `waits` is off.
bool is_ready(int socket, short events, bool waits) {
  constexpr int kSignalCheckMilliseconds = 200;
  pollfd request{socket, events, 0};
  while (poll(&request, 1, waits ? kSignalCheckMilliseconds : 0) <= 0) {
    if (!waits || stop_requested()) return false;
  }
  return true;
}

}  // namespace

void Connection::accept() {
  if (is_ready(listener_.descriptor(), POLLIN, true)) client_ = listener_.accept();
}

std::optional<std::string> Connection::receive() {
  while (is_open() && packets_.empty()) read(true);
  if (!is_open()) return std::nullopt;
  is_interrupted_ = false;
  std::string packet = std::move(packets_.front());
  packets_.pop_front();
  return packet;
}

void Connection::send(std::string_view packet) {
  last_sent_ = frame(packet);
  write(last_sent_);
}

bool Connection::take_interrupt() {
  if (is_open()) read(false);
  return std::exchange(is_interrupted_, false);
}

void Connection::read(bool waits) {
  if (!is_ready(client_.get(), POLLIN, waits)) return waits ? close() : void();
  std::array<char, 4096> bytes;
  const ssize_t count = recv(client_.get(), bytes.data(), bytes.size(), 0);
  if (count < 0 && (errno == EAGAIN || errno == EINTR)) return;
  if (count <= 0 || packets_.size() > kMaxQueuedPackets) return close();
  for (const char byte : std::string_view(bytes.data(), count)) {
    using enum PacketReader::Event;
    const PacketReader::Event event = reader_.feed(byte);
    is_interrupted_ |= event == Interrupt;
    if (event == Packet) packets_.push_back(reader_.packet());
    if (!acknowledges_) continue;
    if (event == Packet || event == BadPacket) write(event == Packet ? "+" : "-");
    if (event == Resend) write(last_sent_);
  }
}

void Connection::write(std::string_view bytes) {
  while (is_open() && !bytes.empty()) {
    const ssize_t count = is_ready(client_.get(), POLLOUT, true)
                              ? ::send(client_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL)
                              : 0;
    if (count > 0) {
      bytes.remove_prefix(count);
    } else if (count == 0 || (errno != EAGAIN && errno != EINTR)) {
      close();
    }
  }
}

}  // namespace pqvp::gdb
