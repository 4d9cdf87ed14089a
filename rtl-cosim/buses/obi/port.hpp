#pragma once

#include <algorithm>
#include <string>

#include "rtl-cosim/buses/obi/checker.hpp"
#include "rtl-cosim/harness/rtl_instance.hpp"

// The OBI pins of a Verilated block, named PREFIX_req_i, PREFIX_gnt_o and so on. Construct a port
// while the RTL is in reset, and call check_cycle() before every clock edge.
namespace pqvp::obi {

// A port on which the RTL is the subordinate. Its responses are always taken at once.
class SubordinatePort {
 public:
  SubordinatePort(RtlInstance& rtl, const std::string& prefix);

  void drive(const ManagerPins& manager) {
    driven_ = manager;
    req_ = manager.req;
    addr_.set(manager.addr);
    we_ = manager.we;
    be_.as<u8>() = static_cast<u8>(manager.be);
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
  bool has_byte_enables() const { return be_.exists(); }

 private:
  PortGroup pins_;
  Checker checker_;
  ManagerPins driven_;
  u8& req_ = pins_.wire("req_i");
  Signal addr_ = pins_.require("addr_i", {1, 64});
  u8& we_ = pins_.wire("we_i");
  Signal be_ = pins_.optional("be_i", {kWordBytes});
  u32& wdata_ = pins_.require("wdata_i", {32}).as<u32>();
  const u8& gnt_ = pins_.wire("gnt_o");
  const u8& rvalid_ = pins_.wire("rvalid_o");
  const u32& rdata_ = pins_.require("rdata_o", {32}).as<u32>();
};

// A port on which the RTL is the manager.
class ManagerPort {
 public:
  // A general port may be wider than 32 bits, and may hold a response back with `rready`.
  ManagerPort(RtlInstance& rtl, const std::string& prefix, bool is_general = false);

  void drive_handshake(bool grants, bool responds) {
    gnt_ = grants;
    rvalid_ = responds;
  }
  void drive(const SubordinatePins& subordinate) {
    drive_handshake(subordinate.gnt, subordinate.rvalid);
    rdata_.as<u32>() = subordinate.rdata;
  }
  void drive_read_data(std::span<const u8> bytes) {
    std::copy_n(bytes.begin(), rdata_.bytes().size(), rdata_.bytes().begin());
  }
  std::span<const u8> write_data() const { return wdata_.bytes(); }
  SubordinatePins driven() const { return {gnt_ != 0, rvalid_ != 0}; }
  bool requests() const { return req_ != 0; }
  ManagerPins sample() const {
    return {req_ != 0, addr_, we_ != 0, be_.get(), wdata_.digest(), rready_ != 0};
  }
  ManagerPins check_cycle() {
    const ManagerPins manager = sample();
    checker_.check_cycle(manager, driven());
    return manager;
  }
  void check_byte_enables() const { checker_.check_byte_enables(sample()); }
  void check_drained() const { checker_.check_drained(); }
  void reset() {
    drive_handshake(false, false);
    checker_.reset();
  }

 private:
  static constexpr u8 kHigh = 1;

  PortGroup pins_;
  const u8& req_ = pins_.wire("req_o");
  const u32& addr_ = pins_.require("addr_o", {32}).as<u32>();
  Signal rdata_;
  const u8& we_ = pins_.optional_wire("we_o");
  Signal be_ = pins_.optional("be_o", {rdata_.width() / 8}, ~u64{0});
  Signal wdata_ = pins_.optional("wdata_o", {rdata_.width()});
  u8& gnt_ = pins_.wire("gnt_i");
  u8& rvalid_ = pins_.wire("rvalid_i");
  const u8& rready_;
  Checker checker_;
};

}  // namespace pqvp::obi
