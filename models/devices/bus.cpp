#include "models/devices/bus.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace pqvp {

Bus::Bus(const sc_core::sc_module_name& name) : sc_module(name) {
  initiators.register_b_transport(this, &Bus::transport);
  initiators.register_transport_dbg(this, &Bus::debug_transport);
  initiators.register_get_direct_mem_ptr(this, &Bus::grant_direct_access);
  targets_.register_invalidate_direct_mem_ptr(this, &Bus::revoke_direct_access);
}

void Bus::map(u64 base, u64 size, tlm::tlm_target_socket<>& target) {
  for (const Route& route : routes_) {
    if (base < route.base + route.size && route.base < base + size) {
      throw std::invalid_argument(
          fmt::format("the window at {:#x} overlaps the one at {:#x}", base, route.base));
    }
  }
  routes_.push_back({base, size, static_cast<int>(routes_.size())});
  targets_.bind(target);
}

const Bus::Route* Bus::find(u64 address) const {
  const auto found = std::ranges::find_if(
      routes_, [address](const Route& route) { return address - route.base < route.size; });
  return found == routes_.end() ? nullptr : &*found;
}

void Bus::transport(int /*initiator*/, tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  const u64 address = payload.get_address();
  const Route* route = find(address);
  if (route == nullptr || payload.get_data_length() > route->base + route->size - address) {
    payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
    return;
  }
  payload.set_address(address - route->base);
  targets_[route->port]->b_transport(payload, delay);
  payload.set_address(address);
}

unsigned Bus::debug_transport(int /*initiator*/, tlm::tlm_generic_payload& payload) {
  const u64 address = payload.get_address();
  const unsigned length = payload.get_data_length();
  const Route* route = find(address);
  if (route == nullptr) return 0;
  payload.set_address(address - route->base);
  payload.set_data_length(
      static_cast<unsigned>(std::min<u64>(length, route->base + route->size - address)));
  const unsigned done = targets_[route->port]->transport_dbg(payload);
  payload.set_address(address);
  payload.set_data_length(length);
  return done;
}

bool Bus::grant_direct_access(int /*initiator*/, tlm::tlm_generic_payload& payload,
                              tlm::tlm_dmi& grant) {
  const u64 address = payload.get_address();
  const Route* route = find(address);
  if (route == nullptr) {
    grant.set_start_address(address);
    grant.set_end_address(address);
    return false;
  }
  payload.set_address(address - route->base);
  const bool granted = targets_[route->port]->get_direct_mem_ptr(payload, grant);
  payload.set_address(address);
  // A target may be larger than its window.
  grant.set_start_address(route->base + grant.get_start_address());
  grant.set_end_address(route->base + std::min<u64>(grant.get_end_address(), route->size - 1));
  return granted;
}

void Bus::revoke_direct_access(int port, sc_dt::uint64 start, sc_dt::uint64 end) {
  const Route& route = routes_[port];
  if (start >= route.size) return;
  for (unsigned i = 0; i < initiators.size(); ++i) {
    initiators[static_cast<int>(i)]->invalidate_direct_mem_ptr(
        route.base + start, route.base + std::min<u64>(end, route.size - 1));
  }
}

}  // namespace pqvp
