#pragma once

#include <chrono>
#include <vector>

#include "models/devices/uart.hpp"
#include "vp/host/line/line.hpp"

namespace pqvp {

// The lines of --uart, each joined to its UART. It moves their bytes and knows only the host's
// time.
class LineSet {
 public:
  using Clock = std::chrono::steady_clock;

  explicit LineSet(Console& console) : console_(console) {}
  LineSet(const LineSet&) = delete;
  LineSet& operator=(const LineSet&) = delete;
  ~LineSet() { console_.on_flush = nullptr; }

  void add(const std::string& name, Uart& uart, std::unique_ptr<Line> line);
  bool empty() const { return links_.empty(); }
  bool has(const Uart& uart) const;
  // Tells the user where the peers can connect.
  void announce() const;

  // Whether any line may still bring input.
  bool is_live() const;
  // Whether such input would raise an interrupt.
  bool may_interrupt() const;

  // Moves what bytes it can. Returns whether any input has come, or has ended.
  bool exchange();
  // These exchange bytes while they wait. A signal that asks pqvp to stop ends the wait.
  void wait_for_input(Clock::duration patience);
  void wait_for_room();
  // Gives up on a peer that takes nothing for some seconds.
  void wait_for_delivery();

 private:
  struct Link {
    std::string name;
    Uart& uart;
    std::unique_ptr<Line> line;
  };

  void sleep(Clock::duration longest) const;

  Console& console_;
  std::vector<Link> links_;
};

}  // namespace pqvp
