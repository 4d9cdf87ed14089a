#pragma once

#include <deque>

#include "vp/host/loopback.hpp"
#include "vp/tools/gdb/packets.hpp"

namespace pqvp::gdb {

// One client, on the loopback interface. A signal that asks pqvp to stop ends any wait.
class Connection {
 public:
  // Starts to listen. Throws InputError.
  explicit Connection(u16 port) : listener_(port, "--gdb ") {}

  const std::string& address() const { return listener_.address(); }
  // Waits for the client, and then listens no more.
  void accept();
  bool is_open() const { return client_.is_open(); }
  void close() { client_ = {}; }

  // Waits for a packet. Empty once the connection is closed.
  std::optional<std::string> receive();
  void send(std::string_view packet);
  // Whether gdb has sent an interrupt since the last call. It does not wait for one.
  bool take_interrupt();
  void stop_acknowledging() { acknowledges_ = false; }

 private:
  void read(bool waits);
  void write(std::string_view bytes);

  LoopbackListener listener_;
  Descriptor client_;
  PacketReader reader_;
  std::deque<std::string> packets_;
  std::string last_sent_;
  bool acknowledges_ = true;
  bool is_interrupted_ = false;
};

}  // namespace pqvp::gdb
