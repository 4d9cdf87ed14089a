#pragma once

#include <tlm_utils/simple_target_socket.h>

#include <systemc>
#include <tlm>

#include "models/common/mapped_port.hpp"

namespace pqvp {

// Puts a mapped block, of any filling, on a bus. It grants no DMI, since a wait may be due.
class MappedFront final : public sc_core::sc_module {
 public:
  MappedFront(const sc_core::sc_module_name& name, MappedTarget& target, AddressRange addresses,
              const sc_core::sc_time& clock_period);

  tlm_utils::simple_target_socket<MappedFront> socket{"socket"};

 private:
  void transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  unsigned debug_transport(tlm::tlm_generic_payload& payload);

  MappedPort port_;
  AddressRange addresses_;
  sc_core::sc_time clock_period_;
};

}  // namespace pqvp
