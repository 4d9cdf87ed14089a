#include "models/devices/register_device.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "models/tlm/payload.hpp"

namespace pqvp {

RegisterDevice::RegisterDevice(const sc_core::sc_module_name& name, u32 size, u32 register_bytes,
                               u32 narrowest)
    : sc_module(name), size_(size), register_bytes_(register_bytes), narrowest_(narrowest) {
  socket.register_b_transport(this, &RegisterDevice::transport);
  socket.register_transport_dbg(this, &RegisterDevice::debug_transport);
}

void RegisterDevice::transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  if (delay != sc_core::SC_ZERO_TIME) wait(std::exchange(delay, sc_core::SC_ZERO_TIME));
  serve_payload(payload, size_, [&](u64 place, std::span<u8> data) {
    const auto offset = static_cast<u32>(place);
    const std::size_t length = data.size();
    if (!takes(offset, length)) {
      return length == width_of(payload) ? tlm::TLM_BURST_ERROR_RESPONSE
                                         : tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE;
    }
    u32 value = 0;
    if (payload.is_write()) {
      std::memcpy(&value, data.data(), length);
      write(offset, value);
    } else {
      value = peek(offset);
      std::memcpy(data.data(), &value, length);
      after_read(offset);
    }
    return tlm::TLM_OK_RESPONSE;
  });
}

bool RegisterDevice::transfer_quietly(Access access, u32 offset, u32 size, u32& value,
                                      const sc_core::sc_time& time) {
  if (!takes(offset, size) || !is_quiet(access, offset)) return false;
  if (access == Access::Write) {
    write(offset, bits(value, 8 * size - 1, 0));
  } else {
    value = bits(peek_at(offset, time), 8 * size - 1, 0);
    after_read(offset);
  }
  return true;
}

bool RegisterDevice::takes(u32 offset, std::size_t length) const {
  return std::has_single_bit(length) && length >= narrowest_ && length <= 4 &&
         (offset & (length - 1)) == 0;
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
