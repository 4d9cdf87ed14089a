#pragma once

#include <array>
#include <deque>

#include "rtl-cosim/buses/axi/port.hpp"
#include "rtl-cosim/buses/dma_responder.hpp"

namespace pqvp::axi {

// It answers in order. Each direction moves a beat a cycle, plus memory's waits, from the cycle
// after the address.
class DmaResponder final : public pqvp::DmaResponder {
 public:
  // The RTL must still be in reset.
  DmaResponder(RtlInstance& rtl, const std::string& prefix, Port::Role role);

  void drive(u64 cycle) override;
  bool check_cycle() override;
  void check_drained() const override { port_.check_drained(); }
  void reset() override;
  bool is_waiting() const override { return reads_.wait != 0 || writes_.wait != 0; }

 private:
  struct Beat {
    std::array<u8, 64> bytes{};
    u64 strobes = 0;
  };
  // The bursts of one direction, and how far the first has come.
  struct Queue {
    std::deque<Address> bursts;
    u32 beats_moved = 0;
    u32 wait = 0;
    bool failed = false;
    bool has_response = false;  // It goes onto the pins once the wait is over.
  };

  void drive_reads(u64 cycle);
  void drive_writes(u64 cycle);
  void move(Queue& queue, Access access, Beat& beat, u64 cycle);
  // Returns whether the queue's response has just gone onto the pins.
  bool respond(Queue& queue, const Port::ResponseWires& wires);
  static void retire_response(Queue& queue);

  Port port_;
  Queue reads_;
  Queue writes_;
  Beat read_;
  std::deque<Beat> written_;
};

}  // namespace pqvp::axi
