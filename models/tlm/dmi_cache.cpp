#include "models/tlm/dmi_cache.hpp"

#include "models/tlm/payload.hpp"

namespace pqvp {
namespace {

bool continues(const tlm::tlm_dmi& low, const tlm::tlm_dmi& high) {
  return low.get_end_address() + 1 == high.get_start_address() &&
         pointer_to(high.get_start_address(), low) == high.get_dmi_ptr() &&
         low.get_granted_access() == high.get_granted_access() &&
         low.get_read_latency() == high.get_read_latency() &&
         low.get_write_latency() == high.get_write_latency();
}

}  // namespace

const tlm::tlm_dmi* DmiCache::find(Access access, u64 address, u32 size) const {
  const auto above = grants_.upper_bound(address);
  if (above == grants_.begin()) return nullptr;
  const tlm::tlm_dmi& grant = std::prev(above)->second;
  const bool allows = access == Access::Read ? grant.is_read_allowed() : grant.is_write_allowed();
  return allows && address + size - 1 <= grant.get_end_address() ? &grant : nullptr;
}

bool DmiCache::request(tlm::tlm_fw_direct_mem_if<>& target, Access access, u64 address) {
  tlm::tlm_generic_payload payload;
  prepare_payload(payload, command_for(access), address, nullptr, 0);
  tlm::tlm_dmi grant;
  if (!target.get_direct_mem_ptr(payload, grant) || address < grant.get_start_address() ||
      address > grant.get_end_address()) {
    return false;
  }
  revoke(grant.get_start_address(), grant.get_end_address());
  auto added = grants_.emplace(grant.get_start_address(), grant).first;
  if (added != grants_.begin() && continues(std::prev(added)->second, grant)) --added;
  for (auto next = std::next(added);
       next != grants_.end() && continues(added->second, next->second);
       next = grants_.erase(next)) {
    added->second.set_end_address(next->second.get_end_address());
  }
  return true;
}

void DmiCache::request_window(tlm::tlm_fw_direct_mem_if<>& target, u64 first, u64 last) {
  for (u64 next = first; request(target, Access::Write, next);) {
    const tlm::tlm_dmi* const window = find(Access::Write, first, 1);
    if (window == nullptr || !is_plain(*window)) return;
    if (window->get_end_address() < next || window->get_end_address() >= last) return;
    next = window->get_end_address() + 1;
  }
}

void DmiCache::revoke(u64 start, u64 end) {
  std::erase_if(grants_, [&](const auto& entry) {
    return entry.first <= end && start <= entry.second.get_end_address();
  });
}

}  // namespace pqvp
