#pragma once

#include <map>
#include <tlm>

#include "models/common/memory.hpp"

namespace pqvp {

// The DMI grants that an initiator holds. Grants that continue each other on the host become one,
// so a memory that grants a page at a time grows into one window.
class DmiCache {
 public:
  // Null unless one grant allows the whole access.
  const tlm::tlm_dmi* find(Access access, u64 address, u32 size) const;
  // Returns whether the target has granted anything at that address.
  bool request(tlm::tlm_fw_direct_mem_if<>& target, Access access, u64 address);
  // Asks for the grants from `first` to `last`, as long as they make one window without latency.
  void request_window(tlm::tlm_fw_direct_mem_if<>& target, u64 first, u64 last);
  void revoke(u64 start, u64 end);

  // By their first addresses.
  const std::map<u64, tlm::tlm_dmi>& grants() const { return grants_; }

 private:
  std::map<u64, tlm::tlm_dmi> grants_;
};

inline u8* pointer_to(u64 address, const tlm::tlm_dmi& grant) {
  return grant.get_dmi_ptr() + (address - grant.get_start_address());
}

inline sc_core::sc_time latency_of(Access access, const tlm::tlm_dmi& grant) {
  return access == Access::Read ? grant.get_read_latency() : grant.get_write_latency();
}

// Whether it takes reads and writes without a wait.
inline bool is_plain(const tlm::tlm_dmi& grant) {
  return grant.is_read_write_allowed() &&
         grant.get_read_latency() + grant.get_write_latency() == sc_core::SC_ZERO_TIME;
}

}  // namespace pqvp
