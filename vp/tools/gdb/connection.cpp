#include "vp/tools/gdb/connection.hpp"

#include <fmt/format.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <utility>

#include "models/common/errors.hpp"
#include "vp/cli/signals.hpp"

namespace pqvp::gdb {
namespace {

// gdb waits for each answer, so a client that queues more packets is not gdb, and is dropped.
constexpr std::size_t kMaxQueuedPackets = 4096;
constexpr int kEnabled = 1;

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

Connection::Connection(u16 port) : listener_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in address{
      .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  auto* const generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  if (listener_ < 0 ||
      setsockopt(listener_, SOL_SOCKET, SO_REUSEADDR, &kEnabled, sizeof kEnabled) != 0 ||
      bind(listener_, generic, size) != 0 || listen(listener_, 1) != 0 ||
      getsockname(listener_, generic, &size) != 0) {
    const std::string cause = std::strerror(errno);
    close();
    throw InputError(fmt::format(
        "--gdb: cannot listen on 127.0.0.1:{}: {}; --gdb 0 picks a free port", port, cause));
  }
  port_ = ntohs(address.sin_port);
}

Connection::~Connection() { close(); }

void Connection::accept() {
  if (is_ready(listener_, POLLIN, true)) {
    client_ = accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK);
  }
  if (is_open()) setsockopt(client_, IPPROTO_TCP, TCP_NODELAY, &kEnabled, sizeof kEnabled);
  ::close(std::exchange(listener_, -1));
}

void Connection::close() {
  for (int* descriptor : {&listener_, &client_}) {
    if (*descriptor >= 0) ::close(std::exchange(*descriptor, -1));
  }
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
  if (!is_ready(client_, POLLIN, waits)) return waits ? close() : void();
  std::array<char, 4096> bytes;
  const ssize_t count = recv(client_, bytes.data(), bytes.size(), 0);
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
    const ssize_t count = is_ready(client_, POLLOUT, true)
                              ? ::send(client_, bytes.data(), bytes.size(), MSG_NOSIGNAL)
                              : 0;
    if (count > 0) {
      bytes.remove_prefix(count);
    } else if (count == 0 || (errno != EAGAIN && errno != EINTR)) {
      close();
    }
  }
}

}  // namespace pqvp::gdb
