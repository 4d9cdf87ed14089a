#include "models/devices/cache_front.hpp"

#include <algorithm>
#include <stdexcept>

#include "models/common/payload.hpp"

namespace pqvp {

CacheFront::CacheFront(const sc_core::sc_module_name& name, DataCache& cache, u32 base,
                       const sc_core::sc_time& clock_period)
    : sc_module(name), cache_(cache), ram_{.base = base}, clock_period_(clock_period) {
  socket.register_b_transport(this, &CacheFront::transport);
  socket.register_transport_dbg(this, &CacheFront::debug_transport);
}

void CacheFront::end_of_elaboration() {
  tlm::tlm_generic_payload request;
  prepare_payload(request, tlm::TLM_WRITE_COMMAND, 0, nullptr, 0);
  tlm::tlm_dmi grant;
  if (!memory->get_direct_mem_ptr(request, grant) || !grant.is_read_write_allowed() ||
      (grant.get_end_address() + 1) % cache_.line_bytes() != 0) {
    throw std::invalid_argument("the RAM behind a cache must grant DMI to whole lines");
  }
  ram_.bytes = {grant.get_dmi_ptr(), grant.get_end_address() + 1};
  cache_.attach(ram_);
}

void CacheFront::transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  payload.set_response_status(check_plain_transfer(payload, ram_.bytes.size()));
  if (payload.is_response_error() || payload.get_command() == tlm::TLM_IGNORE_COMMAND) return;
  const u64 wait_cycles =
      cache_.transfer_words(access_of(payload), ram_.base + static_cast<u32>(payload.get_address()),
                            {payload.get_data_ptr(), payload.get_data_length()});
  delay += sc_core::sc_time::from_value(wait_cycles * clock_period_.value());
}

unsigned CacheFront::debug_transport(tlm::tlm_generic_payload& payload) {
  const u64 offset = payload.get_address();
  if (offset >= ram_.bytes.size()) return 0;
  const u64 length = std::min<u64>(payload.get_data_length(), ram_.bytes.size() - offset);
  cache_.debug_transfer(access_of(payload), ram_.base + static_cast<u32>(offset),
                        {payload.get_data_ptr(), length});
  return static_cast<unsigned>(length);
}

}  // namespace pqvp
