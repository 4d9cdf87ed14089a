#pragma once

#include <string>

#include "models/common/types.hpp"
#include "vp/files/descriptor.hpp"

namespace pqvp {

// A TCP port on 127.0.0.1 that takes clients. Its sockets do not block, and send at once.
class LoopbackListener {
 public:
  // Port 0 picks a free one. Throws InputError, whose message shows `option`, such as "--gdb ",
  // with a port after it.
  LoopbackListener(u16 port, std::string_view option);

  // As in "127.0.0.1:1234".
  const std::string& address() const { return address_; }
  // It is ready for reading once a client has come.
  int descriptor() const { return socket_.get(); }
  // Does not wait.
  Descriptor accept();
  void stop_listening() { socket_ = {}; }

 private:
  Descriptor socket_;
  std::string address_;
};

// Returns no descriptor, with errno set, if it fails.
Descriptor connect_to_loopback(u16 port);

}  // namespace pqvp
