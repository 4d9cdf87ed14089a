#pragma once

#include <array>
#include <string>

#include "rtl-cosim/buses/obi/checker.hpp"
#include "rtl-cosim/harness/rtl_instance.hpp"
#include "rtl-cosim/harness/stalls.hpp"

namespace pqvp::hart {

// One OBI transfer, with the platform's answer.
struct BusTransfer {
  u32 address = 0;  // Word-aligned.
  u8 byte_enables = 0;
  bool writes = false;
  u32 data = 0;  // Each byte is in its own lane.
  bool failed = false;
  u64 wait_cycles = 0;
  u64 own_wait = 0;  // The part of it that is not for wait states or a port.
};

// The subordinate on one of a core's OBI ports, `instr` or `data`. It grants ahead of the request,
// so that the RTL need not settle again unless the transfer has to wait.
class BusResponder {
 public:
  BusResponder(RtlInstance& rtl, const std::string& name, Stalls stalls);

  bool reports_errors() const { return err_ != &absent_; }
  bool is_at_rest() const { return req_ == 0 && outstanding_ == 0; }
  bool is_waiting() const { return started_; }

  // Call this while the RTL is in reset.
  void reset();
  // Call this before the RTL settles.
  void drive();
  // Call this once it has settled. `perform` answers a new request, or returns false to be asked
  // again in the next cycle. Returns whether an input changed.
  template <class Perform>
  bool serve(Perform&& perform) {
    if (req_ == 0 || started_) return false;
    const obi::ManagerPins request = sample();
    checker_.check_byte_enables(request);
    transfer_ = {request.addr & ~3U, static_cast<u8>(request.be), request.we, request.wdata};
    started_ = perform(transfer_);
    if ((started_ && transfer_.wait_cycles == 0) || gnt_ == 0) return false;
    gnt_ = 0;
    return true;
  }
  // Call this just before the clock edge.
  void finish_cycle();

 private:
  static constexpr unsigned kMaxOutstanding = 2;

  struct Response {
    u32 data = 0;
    bool failed = false;
  };

  obi::ManagerPins sample() const { return {req_ != 0, addr_, *we_ != 0, *be_, *wdata_}; }

  std::string name_;
  obi::Checker checker_{"core", name_};
  Stalls stalls_;
  u8 absent_ = 0;
  const u8 whole_word_ = 0xf;
  const u8 reads_ = 0;
  const u32 no_data_ = 0;

  const u8& req_;
  const u32& addr_;
  u8& gnt_;
  u8& rvalid_;
  u32& rdata_;
  u8* err_ = &absent_;
  const u8* we_ = &reads_;
  const u8* be_ = &whole_word_;
  const u32* wdata_ = &no_data_;

  bool started_ = false;
  BusTransfer transfer_;
  std::array<Response, kMaxOutstanding> responses_;
  unsigned outstanding_ = 0;
};

}  // namespace pqvp::hart
