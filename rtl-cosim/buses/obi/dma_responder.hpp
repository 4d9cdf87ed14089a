#pragma once

#include <array>
#include <deque>

#include "rtl-cosim/buses/dma_responder.hpp"
#include "rtl-cosim/buses/obi/port.hpp"

namespace pqvp::obi {

// It performs a request in the cycle in which it first shows, grants it after RAM's wait, and
// answers in the next cycle.
class DmaResponder final : public pqvp::DmaResponder {
 public:
  // The RTL must still be in reset.
  DmaResponder(RtlInstance& rtl, const std::string& prefix, Blame blame = Blame::Rtl);

  void drive(u64 cycle) override;
  bool check_cycle() override;
  void check_drained() const override { port_.check_drained(); }
  void reset() override;
  bool is_waiting() const override { return wait_.has_value(); }

 private:
  struct Response {
    std::array<u8, 64> data{};
    bool failed = false;
  };

  u32 perform(u64 cycle);

  ManagerPort port_;
  Signal error_;
  // For a request that has been performed but not granted: the rest of its wait, and its response.
  std::optional<u32> wait_;
  Response response_;
  std::deque<Response> responses_;
  bool is_responding_ = false;  // The first of the responses is on the pins.
};

}  // namespace pqvp::obi
