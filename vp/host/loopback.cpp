#include "vp/host/loopback.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <cstring>

#include "models/common/errors.hpp"

namespace pqvp {
namespace {

constexpr int kEnabled = 1;

sockaddr_in loopback_address(u16 port) {
  return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

Descriptor made_prompt(Descriptor connection) {
  setsockopt(connection.get(), IPPROTO_TCP, TCP_NODELAY, &kEnabled, sizeof kEnabled);
  fcntl(connection.get(), F_SETFL, O_NONBLOCK);
  return connection;
}

}  // namespace

LoopbackListener::LoopbackListener(u16 port, std::string_view option)
    : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)) {
  sockaddr_in address = loopback_address(port);
  auto* const generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  if (!socket_.is_open() ||
      setsockopt(descriptor(), SOL_SOCKET, SO_REUSEADDR, &kEnabled, sizeof kEnabled) != 0 ||
      bind(descriptor(), generic, size) != 0 || listen(descriptor(), 1) != 0 ||
      getsockname(descriptor(), generic, &size) != 0) {
    throw InputError(fmt::format("{}: cannot listen on 127.0.0.1:{}: {}; {}0 picks a free port",
                                 option.substr(0, option.find(' ')), port, std::strerror(errno),
                                 option));
  }
  address_ = fmt::format("127.0.0.1:{}", ntohs(address.sin_port));
}

Descriptor LoopbackListener::accept() {
  Descriptor client(accept4(descriptor(), nullptr, nullptr, SOCK_CLOEXEC));
  if (!client.is_open()) return client;
  return made_prompt(std::move(client));
}

Descriptor connect_to_loopback(u16 port) {
  Descriptor connection(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const sockaddr_in address = loopback_address(port);
  if (connect(connection.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    return {};
  }
  return made_prompt(std::move(connection));
}

}  // namespace pqvp
