#pragma once

#include "rtl-cosim/buses/mapped_transactor.hpp"
#include "rtl-cosim/buses/obi/port.hpp"

namespace pqvp::obi {

inline ManagerPins pins_for(const WordRequest& request) {
  return {true, request.address, request.writes, request.byte_enables, request.data};
}

// An access without waits takes a cycle, because the next request may overlap its response. That
// response is still on the pins when a transfer returns.
class Transactor final : public MappedTransactor {
 public:
  // The RTL must still be in reset.
  Transactor(std::unique_ptr<RtlInstance> rtl, const std::string& prefix, CosimOptions options);

  void check_drained() const override { port_.check_drained(); }
  bool has_byte_enables() const override { return port_.has_byte_enables(); }

 private:
  Answer exchange(const WordRequest& request) override;
  void run_cycle() override;
  bool is_answering() const override { return port_.sample().rvalid; }
  void reset_bus() override { port_.reset(); }

  SubordinatePort port_;
  const u8& error_;
  Stalls stalls_;
  bool granted_ = false;  // In the last cycle.
};

}  // namespace pqvp::obi
