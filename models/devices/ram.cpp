#include "models/devices/ram.hpp"

#include <algorithm>

#include "models/tlm/payload.hpp"

namespace pqvp {
namespace {

// RAM starts on a host page, so that data that firmware aligns is aligned on the host too.
constexpr std::size_t kPageBytes = 4096;

}  // namespace

Ram::Ram(const sc_core::sc_module_name& name, u64 size, bool is_writable)
    : sc_module(name), size_(size), is_writable_(is_writable), allocation_(size + kPageBytes) {
  bytes_ = allocation_.data() + -reinterpret_cast<std::uintptr_t>(allocation_.data()) % kPageBytes;
  socket.register_b_transport(this, &Ram::transport);
  socket.register_transport_dbg(this, &Ram::debug_transport);
  socket.register_get_direct_mem_ptr(this, &Ram::grant_direct_access);
}

void Ram::transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& /*delay*/) {
  if (payload.is_write() && !is_writable_) {
    return payload.set_response_status(tlm::TLM_COMMAND_ERROR_RESPONSE);
  }
  serve_from({bytes_, size_}, payload);
  payload.set_dmi_allowed(payload.is_response_ok());
}

unsigned Ram::debug_transport(tlm::tlm_generic_payload& payload) {
  const u64 address = payload.get_address();
  if (address >= size_) return 0;
  const u64 length = std::min<u64>(payload.get_data_length(), size_ - address);
  if (payload.is_read()) std::copy_n(bytes_ + address, length, payload.get_data_ptr());
  if (payload.is_write()) std::copy_n(payload.get_data_ptr(), length, bytes_ + address);
  return static_cast<unsigned>(length);
}

bool Ram::grant_direct_access(tlm::tlm_generic_payload& /*payload*/, tlm::tlm_dmi& grant) {
  grant.set_dmi_ptr(bytes_);
  grant.set_start_address(0);
  grant.set_end_address(size_ - 1);
  is_writable_ ? grant.allow_read_write() : grant.allow_read();
  return true;
}

}  // namespace pqvp
