#pragma once

#include <tlm_utils/multi_passthrough_initiator_socket.h>
#include <tlm_utils/multi_passthrough_target_socket.h>

#include <deque>
#include <map>
#include <optional>
#include <systemc>
#include <tlm>
#include <vector>

#include "models/common/types.hpp"

namespace pqvp {

// Routes by address, in no time. Targets see addresses relative to their window, and only blocking
// calls.
class Bus final : public sc_core::sc_module {
 public:
  explicit Bus(const sc_core::sc_module_name& name);

  tlm_utils::multi_passthrough_target_socket<Bus> initiators{"initiators"};

  // Throws std::invalid_argument if the window overlaps another.
  void map(u64 base, u64 size, tlm::tlm_base_target_socket_b<>& target);

 private:
  struct Route {
    u64 base;
    u64 size;
    int port;
  };

  // The non-blocking transactions of one initiator, which a thread serves in turn.
  struct Queue {
    std::deque<std::pair<tlm::tlm_generic_payload*, sc_core::sc_time>> requests;
    sc_core::sc_event changed;
    std::optional<sc_core::sc_time> response_end;
  };

  const Route* find(u64 address) const;
  tlm::tlm_sync_enum begin_transport(int initiator, tlm::tlm_generic_payload& payload,
                                     tlm::tlm_phase& phase, sc_core::sc_time& delay);
  bool complete_by_dmi(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  void serve_queue(int initiator, Queue& queue);
  void transport(int initiator, tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  unsigned debug_transport(int initiator, tlm::tlm_generic_payload& payload);
  bool grant_direct_access(int initiator, tlm::tlm_generic_payload& payload, tlm::tlm_dmi& grant);
  void revoke_direct_access(int port, sc_dt::uint64 start, sc_dt::uint64 end);

  tlm_utils::multi_passthrough_initiator_socket<Bus> targets_{"targets"};
  std::vector<Route> routes_;
  std::map<int, Queue> queues_;
};

}  // namespace pqvp
