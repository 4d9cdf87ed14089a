#pragma once

#include <deque>

#include "vp/host/loopback.hpp"
#include "vp/tools/control/socket.hpp"
#include "vp/tools/gdb/packets.hpp"

namespace pqvp::gdb {

// One client at a time, on the loopback interface. A signal that asks pqvp to stop ends any wait.
class Connection {
 public:
  // Starts to listen. Throws InputError.
  explicit Connection(u16 port) : listener_(port, "--gdb ") {}

  const std::string& address() const { return listener_.address(); }
  // Returns whether a client has come.
  bool accept(bool waits);
  bool is_open() const { return client_.is_open(); }
  void close() { client_.close(); }

  // The next packet. Empty if none has come and it `waits` for none, or the connection is closed.
  std::optional<std::string> receive(bool waits);
  void send(std::string_view packet);
  // Shows text in gdb, which must be waiting for a stop or for a monitor command.
  void print(std::string_view text);
  // Takes in what has come, without waiting.
  void listen() { read(false); }
  // An interrupt holds until it is cleared, since it may come during one of the stops that gdb
  // makes for itself, as for a breakpoint's condition.
  bool is_interrupted() const { return is_interrupted_; }
  void clear_interrupt() { is_interrupted_ = false; }
  void stop_acknowledging() { acknowledges_ = false; }

 private:
  void read(bool waits);

  LoopbackListener listener_;
  control::Socket client_;
  PacketReader reader_;
  std::deque<std::string> packets_;
  std::string last_sent_;
  bool acknowledges_ = true;
  bool is_interrupted_ = false;
};

}  // namespace pqvp::gdb
