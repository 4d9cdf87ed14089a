#pragma once

#include <tlm>

#include "models/common/data_cache.hpp"

namespace pqvp {

inline Access access_of(const tlm::tlm_generic_payload& payload) {
  return payload.is_write() ? Access::Write : Access::Read;
}

// Makes `payload` a fresh, plain request of the base protocol.
inline void prepare_payload(tlm::tlm_generic_payload& payload, tlm::tlm_command command,
                            u64 address, void* data, u32 size) {
  payload.set_command(command);
  payload.set_address(address);
  payload.set_data_ptr(static_cast<unsigned char*>(data));
  payload.set_data_length(size);
  payload.set_streaming_width(size);
  payload.set_byte_enable_ptr(nullptr);
  payload.set_dmi_allowed(false);
  payload.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
}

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
