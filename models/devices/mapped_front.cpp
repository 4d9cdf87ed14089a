#include "models/devices/mapped_front.hpp"

#include "models/common/payload.hpp"

namespace pqvp {

MappedFront::MappedFront(const sc_core::sc_module_name& name, MappedTarget& target,
                         AddressRange addresses, const sc_core::sc_time& clock_period)
    : sc_module(name), port_(target), addresses_(addresses), clock_period_(clock_period) {
  socket.register_b_transport(this, &MappedFront::transport);
  socket.register_transport_dbg(this, &MappedFront::debug_transport);
}

void MappedFront::transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  payload.set_response_status(check_plain_transfer(payload, addresses_.size));
  if (payload.is_response_error() || payload.get_command() == tlm::TLM_IGNORE_COMMAND) return;
  const u64 cycle = (sc_core::sc_time_stamp() + delay).value() / clock_period_.value();
  const std::optional<u64> wait_cycles =
      port_.transfer(access_of(payload), addresses_.base + static_cast<u32>(payload.get_address()),
                     {payload.get_data_ptr(), payload.get_data_length()}, cycle, 0);
  if (!wait_cycles) return payload.set_response_status(tlm::TLM_GENERIC_ERROR_RESPONSE);
  delay += sc_core::sc_time::from_value(*wait_cycles * clock_period_.value());
}

unsigned MappedFront::debug_transport(tlm::tlm_generic_payload& payload) {
  const bool done = port_.target()->debug_transfer(
      access_of(payload), addresses_.base + static_cast<u32>(payload.get_address()),
      {payload.get_data_ptr(), payload.get_data_length()});
  return done ? payload.get_data_length() : 0;
}

}  // namespace pqvp
