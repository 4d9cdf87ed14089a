#pragma once

#include "rtl-cosim/buses/axi/checker.hpp"
#include "rtl-cosim/harness/rtl_instance.hpp"

namespace pqvp::axi {

// The AXI pins of a Verilated block, on either side of the link. Construct it while the RTL is in
// reset, and call check_cycle() before every clock edge.
class Port {
 public:
  enum class Role { LiteSubordinate, LiteManager, Manager };

  Port(RtlInstance& rtl, const std::string& prefix, Role role);

  // Returns the pins, or null if no valid is high or has just fallen.
  const Pins* check_cycle() {
    const bool is_idle = (aw.valid | w.valid | b.valid | ar.valid | r.valid) == 0;
    return is_idle && !checker_.saw_valid() ? nullptr : sample_and_check();
  }
  void check_drained() const { checker_.check_drained(); }
  // Lowers the valids that pqvp drives.
  void reset();
  u32 data_bytes() const { return data_bytes_; }

  struct AddressWires {
    u8& valid;
    u8& ready;
    Signal address, id, length, size, burst;
  };
  struct DataWires {
    u8& valid;
    u8& ready;
    Signal data, strobes, last;
  };
  struct ResponseWires {
    u8& valid;
    u8& ready;
    Signal code, id, data, last;
  };

 private:
  class Finder;

  Port(const Finder& finder, const RtlInstance& rtl);
  Pins sample() const;
  const Pins* sample_and_check();

  Role role_;
  u32 data_bytes_;
  Checker checker_;
  Pins sampled_;

 public:
  const AddressWires aw;
  const DataWires w;
  const ResponseWires b;
  const AddressWires ar;
  const ResponseWires r;
};

}  // namespace pqvp::axi
