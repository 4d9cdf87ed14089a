#pragma once

#include <poll.h>

#include <memory>
#include <string>

#include "vp/files/run_files.hpp"
#include "vp/host/console.hpp"

namespace pqvp {

// The host's end of a serial line.
class Line {
 public:
  virtual ~Line() = default;

  // Where a peer finds it, if it has to be told.
  virtual std::string address() const { return ""; }

  // Takes a byte for the peer, which may wait here until the next `transmit`.
  virtual void send(char byte) = 0;
  // Passes on as much as the peer takes now.
  virtual void transmit() {}
  virtual std::size_t unsent() const { return 0; }
  // Whether the peer has everything, so that closing the line loses nothing.
  virtual bool has_delivered() { return true; }

  // Some of what has arrived. It does not wait.
  virtual std::string receive() { return ""; }
  virtual bool has_input_ended() const { return true; }

  // What poll() should wait for until there is more to receive or to transmit.
  virtual pollfd awaited() const { return {-1, 0, 0}; }
};

// Opens what --uart names, such as "pty" or "tcp:0". Throws InputError.
std::unique_ptr<Line> open_line(const std::string& kind, Console& console, RunFiles& files);

}  // namespace pqvp
