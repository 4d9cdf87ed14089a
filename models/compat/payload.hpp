#pragma once

#include "models/compat/released_links.hpp"
#include "models/tlm/payload.hpp"

namespace pqvp {

// TLM_OK_RESPONSE if a target of `target_size` bytes can serve `payload` as one plain transfer.
inline tlm::tlm_response_status check_plain_transfer(const tlm::tlm_generic_payload& payload,
                                                     u64 target_size) {
  if (payload.get_address() >= target_size ||
      payload.get_data_length() > target_size - payload.get_address()) {
    return tlm::TLM_ADDRESS_ERROR_RESPONSE;
  }
  if (payload.get_byte_enable_ptr() != nullptr) return tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE;
  if (payload.get_streaming_width() < payload.get_data_length()) {
    return tlm::TLM_BURST_ERROR_RESPONSE;
  }
  return tlm::TLM_OK_RESPONSE;
}

}  // namespace pqvp
