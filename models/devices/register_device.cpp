#include "models/devices/register_device.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "models/common/payload.hpp"

namespace pqvp {

RegisterDevice::RegisterDevice(const sc_core::sc_module_name& name, u32 size, u32 register_bytes,
                               u32 narrowest)
    : sc_module(name), size_(size), register_bytes_(register_bytes), narrowest_(narrowest) {
  socket.register_b_transport(this, &RegisterDevice::transport);
  socket.register_transport_dbg(this, &RegisterDevice::debug_transport);
}

void RegisterDevice::transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  payload.set_response_status(check_plain_transfer(payload, size_));
  if (payload.is_response_error()) return;
  const auto offset = static_cast<u32>(payload.get_address());
  const u32 length = payload.get_data_length();
  if (!std::has_single_bit(length) || length < narrowest_ || length > 4 || offset % length != 0) {
    payload.set_response_status(tlm::TLM_BURST_ERROR_RESPONSE);
    return;
  }

  if (delay != sc_core::SC_ZERO_TIME) wait(delay);
  delay = sc_core::SC_ZERO_TIME;
  u32 value = 0;
  if (payload.is_write()) {
    std::memcpy(&value, payload.get_data_ptr(), length);
    write(offset, value);
  } else if (payload.is_read()) {
    value = peek(offset);
    std::memcpy(payload.get_data_ptr(), &value, length);
    after_read(offset);
  }
}

unsigned RegisterDevice::debug_transport(tlm::tlm_generic_payload& payload) {
  if (!payload.is_read() || payload.get_address() >= size_) return 0;
  const auto offset = static_cast<u32>(payload.get_address());
  const u32 length = std::min(payload.get_data_length(), size_ - offset);
  for (u32 i = 0; i < length; ++i) {
    const u32 lane = (offset + i) % register_bytes_;
    payload.get_data_ptr()[i] = static_cast<u8>(peek(offset + i - lane) >> (8 * lane));
  }
  return length;
}

}  // namespace pqvp
