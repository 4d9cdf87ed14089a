#pragma once

#include <string>

#include "rtl-cosim/buses/obi/checker.hpp"
#include "rtl-cosim/harness/rtl_instance.hpp"

// The OBI pins of a Verilated block, named NAME_req_i, NAME_gnt_o and so on. Construct a port while
// the RTL is in reset, and call check_cycle() before every clock edge.
namespace pqvp::obi {

// A port on which the RTL is the subordinate.
class SubordinatePort {
 public:
  SubordinatePort(RtlInstance& rtl, const std::string& name);

  void drive(const ManagerPins& manager) {
    driven_ = manager;
    req_ = manager.req;
    addr_ = manager.addr;
    we_ = manager.we;
    be_ = manager.be;
    wdata_ = manager.wdata;
  }
  SubordinatePins sample() const { return {gnt_ != 0, rvalid_ != 0, rdata_}; }
  SubordinatePins check_cycle() {
    const SubordinatePins subordinate = sample();
    checker_.check_cycle(driven_, subordinate);
    return subordinate;
  }
  void check_drained() const { checker_.check_drained(); }
  void reset() {
    drive({});
    checker_.reset();
  }

 private:
  Checker checker_;
  ManagerPins driven_;
  u8& req_;
  u32& addr_;
  u8& we_;
  u8& be_;
  u32& wdata_;
  const u8& gnt_;
  const u8& rvalid_;
  const u32& rdata_;
};

// A port on which the RTL is the manager.
class ManagerPort {
 public:
  ManagerPort(RtlInstance& rtl, const std::string& name);

  void drive(const SubordinatePins& subordinate) {
    gnt_ = subordinate.gnt;
    rvalid_ = subordinate.rvalid;
    rdata_ = subordinate.rdata;
  }
  SubordinatePins driven() const { return {gnt_ != 0, rvalid_ != 0, rdata_}; }
  bool requests() const { return req_ != 0; }
  ManagerPins sample() const { return {req_ != 0, addr_, we_ != 0, be_, wdata_}; }
  ManagerPins check_cycle() {
    const ManagerPins manager = sample();
    checker_.check_cycle(manager, driven());
    return manager;
  }
  void check_byte_enables() const { checker_.check_byte_enables(sample()); }
  void check_drained() const { checker_.check_drained(); }
  void reset() {
    drive({});
    checker_.reset();
  }

 private:
  Checker checker_;
  const u8& req_;
  const u32& addr_;
  const u8& we_;
  const u8& be_;
  const u32& wdata_;
  u8& gnt_;
  u8& rvalid_;
  u32& rdata_;
};

}  // namespace pqvp::obi
