#pragma once

#include "rtl-cosim/buses/axi/port.hpp"
#include "rtl-cosim/buses/mapped_transactor.hpp"

namespace pqvp::axi {

// An AXI4-Lite manager with one access at a time, which takes at least two cycles: its request,
// and its response.
class Transactor final : public MappedTransactor {
 public:
  // The RTL must still be in reset.
  Transactor(std::unique_ptr<RtlInstance> rtl, const std::string& prefix, CosimOptions options);

  void check_drained() const override { port_.check_drained(); }
  bool has_byte_enables() const override { return port_.w.strobes.exists(); }

 private:
  // The channels of the current access that have yet to transfer.
  struct Due {
    bool address = false;
    bool data = false;
    bool response = false;
  };

  Answer exchange(const WordRequest& request) override;
  void run_cycle() override;
  void reset_bus() override;
  void drive(const WordRequest& request);

  Port port_;
  Stalls stalls_;
  Due due_;
  Answer answer_;
};

}  // namespace pqvp::axi
