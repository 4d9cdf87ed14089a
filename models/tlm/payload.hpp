#pragma once

#include <tlm>

#include "models/common/memory.hpp"

namespace pqvp {

inline Access access_of(const tlm::tlm_generic_payload& payload) {
  return payload.is_write() ? Access::Write : Access::Read;
}

inline tlm::tlm_command command_for(Access access) {
  return access == Access::Read ? tlm::TLM_READ_COMMAND : tlm::TLM_WRITE_COMMAND;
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

// How many addresses a payload covers, which is fewer than its bytes if it streams.
inline u32 width_of(const tlm::tlm_generic_payload& payload) {
  const u32 width = payload.get_streaming_width();
  return width == 0 ? payload.get_data_length() : std::min(width, payload.get_data_length());
}

// Serves a payload for a target of `target_size` bytes, and sets its response. `serve` gets the
// offset and the data of each run of enabled bytes, and returns a status. An error ends the
// payload.
template <class Serve>
void serve_payload(tlm::tlm_generic_payload& payload, u64 target_size, Serve&& serve) {
  const u64 offset = payload.get_address();
  const u32 width = width_of(payload);
  const u8* const enables = payload.get_byte_enable_ptr();
  const u32 period = payload.get_byte_enable_length();
  tlm::tlm_response_status status = tlm::TLM_OK_RESPONSE;
  if (enables != nullptr && period == 0) status = tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE;
  if (offset >= target_size || width > target_size - offset) {
    status = tlm::TLM_ADDRESS_ERROR_RESPONSE;
  }

  const auto is_enabled = [&](u32 byte) { return enables[byte % period] != TLM_BYTE_DISABLED; };
  const u32 length =
      payload.get_command() == tlm::TLM_IGNORE_COMMAND ? 0 : payload.get_data_length();
  for (u32 first = 0, end = 0; first < length && status == tlm::TLM_OK_RESPONSE; first = end) {
    const u32 limit = std::min(length, first - first % width + width);
    end = enables == nullptr ? limit : first + 1;
    while (end < limit && is_enabled(end) == is_enabled(first)) ++end;
    if (enables != nullptr && !is_enabled(first)) continue;
    status = serve(offset + first % width, std::span(payload.get_data_ptr() + first, end - first));
  }
  payload.set_response_status(status);
}

// Serves a payload from the host's memory.
inline void serve_from(std::span<u8> memory, tlm::tlm_generic_payload& payload) {
  serve_payload(payload, memory.size(), [&](u64 offset, std::span<u8> data) {
    RamView{0, memory.subspan(offset)}.transfer(access_of(payload), 0, data);
    return tlm::TLM_OK_RESPONSE;
  });
}

}  // namespace pqvp
