#include "models/tlm/socket_memory.hpp"

#include <utility>

#include "models/tlm/payload.hpp"

namespace pqvp {

void SocketMemory::connect(tlm::tlm_fw_transport_if<>& target, AddressRange addresses, u32 origin,
                           bool uses_dmi) {
  target_ = &target;
  addresses_ = addresses;
  origin_ = origin;
  uses_dmi_ = uses_dmi;
  request_window();
}

void SocketMemory::request_window() {
  const u64 first = addresses_.base - origin_;
  if (uses_dmi_) grants_.request_window(*target_, first, first + addresses_.size - 1);
  update_window();
}

void SocketMemory::revoke(u64 start, u64 end) {
  grants_.revoke(start, end);
  was_revoked_ = true;  // TLM-2.0 forbids asking again from within this call.
  update_window();
}

void SocketMemory::request_grant(Access access, u64 offset) {
  if (uses_dmi_ && grants_.request(*target_, access, offset)) update_window();
}

void SocketMemory::update_window() {
  const u64 first = addresses_.base - origin_;
  const tlm::tlm_dmi* const grant = grants_.find(Access::Write, first, 1);
  std::span<u8> bytes;
  if (grant != nullptr && is_plain(*grant)) {
    bytes = {pointer_to(first, *grant),
             std::min<u64>(grant->get_end_address() - first, addresses_.size - 1) + 1};
  }
  const std::span<u8> old = std::exchange(window_.memory, {addresses_.base, bytes}).bytes;
  if ((old.data() != bytes.data() || old.size() != bytes.size()) && on_window_change) {
    on_window_change();
  }
}

DirectWindow* SocketMemory::window() {
  return window_.memory.bytes.empty() || on_access ? nullptr : &window_;
}

std::optional<u32> SocketMemory::transfer(Access access, u32 address, std::span<u8> data,
                                          u64 cycle) {
  if (target_ == nullptr) return std::nullopt;
  if (std::exchange(was_revoked_, false)) request_window();
  const u64 offset = address - origin_;
  const auto size = static_cast<u32>(data.size());
  cycle = std::max(cycle, free_from_);
  std::optional<u64> wait;
  if (const tlm::tlm_dmi* grant = grants_.find(access, offset, size)) {
    RamView{0, {pointer_to(offset, *grant), size}}.transfer(access, 0, data);
    wait = clock_.cycles_in(latency_of(access, *grant));
  } else {
    wait = transport(access, offset, data, cycle);
  }
  free_from_ = cycle + wait.value_or(0);
  if (!wait) return std::nullopt;
  if (on_access) on_access(access, address, size);
  return static_cast<u32>(*wait);
}

std::optional<u64> SocketMemory::transport(Access access, u64 offset, std::span<u8> data,
                                           u64 cycle) {
  if (spare_payloads_.empty()) {
    spare_payloads_.push_back(std::make_unique<tlm::tlm_generic_payload>());
  }
  std::unique_ptr payload = std::move(spare_payloads_.back());
  spare_payloads_.pop_back();
  prepare_payload(*payload, command_for(access), offset, data.data(),
                  static_cast<u32>(data.size()));
  sc_core::sc_time delay = clock_.delay_until(cycle);
  const sc_core::sc_time start = sc_core::sc_time_stamp() + delay;
  target_->b_transport(*payload, delay);
  // The target may have waited, added to the delay, or both.
  const sc_core::sc_time end = std::max(sc_core::sc_time_stamp() + delay, start);
  const bool succeeded = payload->is_response_ok();
  if (payload->is_dmi_allowed()) request_grant(access, offset);
  spare_payloads_.push_back(std::move(payload));
  return succeeded ? std::optional(clock_.cycles_in(end - start)) : std::nullopt;
}

bool SocketMemory::debug_transfer(Access access, u32 address, std::span<u8> data) {
  if (target_ == nullptr) return false;
  // A target may serve less than it is asked for, such as up to the end of a page.
  for (u64 offset = address - origin_, done = 0; !data.empty(); offset += done) {
    const tlm::tlm_dmi* grant = grants_.find(access, offset, 1);
    done = 0;
    if (grant == nullptr) {
      tlm::tlm_generic_payload payload;
      prepare_payload(payload, command_for(access), offset, data.data(),
                      static_cast<u32>(data.size()));
      done = std::min<u64>(target_->transport_dbg(payload), data.size());
    }
    if (done == 0) {
      if (grant == nullptr) request_grant(access, offset);
      grant = grants_.find(access, offset, 1);
      if (grant == nullptr) return false;
      done = std::min<u64>(grant->get_end_address() - offset, data.size() - 1) + 1;
      RamView{0, {pointer_to(offset, *grant), done}}.transfer(access, 0, data.first(done));
    }
    data = data.subspan(done);
  }
  return true;
}

}  // namespace pqvp
