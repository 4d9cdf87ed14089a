#pragma once

#include <tlm_utils/multi_passthrough_initiator_socket.h>
#include <tlm_utils/multi_passthrough_target_socket.h>

#include <systemc>
#include <tlm>
#include <vector>

#include "models/common/types.hpp"

namespace pqvp {

// Routes by address, in no time. Targets see addresses relative to their window.
class Bus final : public sc_core::sc_module {
 public:
  explicit Bus(const sc_core::sc_module_name& name);

  tlm_utils::multi_passthrough_target_socket<Bus> initiators{"initiators"};

  // Throws std::invalid_argument if the window overlaps another.
  void map(u64 base, u64 size, tlm::tlm_target_socket<>& target);

 private:
  struct Route {
    u64 base;
    u64 size;
    int port;
  };

  const Route* find(u64 address) const;
  void transport(int initiator, tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  unsigned debug_transport(int initiator, tlm::tlm_generic_payload& payload);
  bool grant_direct_access(int initiator, tlm::tlm_generic_payload& payload, tlm::tlm_dmi& grant);
  void revoke_direct_access(int port, sc_dt::uint64 start, sc_dt::uint64 end);

  tlm_utils::multi_passthrough_initiator_socket<Bus> targets_{"targets"};
  std::vector<Route> routes_;
};

}  // namespace pqvp
