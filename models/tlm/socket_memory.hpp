#pragma once

#include <memory>
#include <vector>

#include "models/tlm/clock.hpp"
#include "models/tlm/dmi_cache.hpp"

namespace pqvp {

// The memory link to whatever an initiator socket is bound to. A transfer may call wait().
class SocketMemory final : public MemoryTarget {
 public:
  explicit SocketMemory(const Clock& clock) : clock_(clock) {}

  // Once elaboration has ended. The target sees addresses less `origin`. Until then, and so for an
  // unbound socket, every transfer fails.
  void connect(tlm::tlm_fw_transport_if<>& target, AddressRange addresses, u32 origin,
               bool uses_dmi);
  // The socket's invalidate_direct_mem_ptr.
  void revoke(u64 start, u64 end);
  // For a block that does not know the cycle: its next transfer is stamped no earlier than this.
  void start_at(u64 cycle) { free_from_ = cycle; }

  std::optional<u32> transfer(Access access, u32 address, std::span<u8> data, u64 cycle) override;
  bool debug_transfer(Access access, u32 address, std::span<u8> data) override;
  bool is_clocked() const override { return false; }
  // The grant at the first address, if that has no latency.
  DirectWindow* window() override;

  // If set, it hears of each transfer that succeeds.
  AccessListener on_access;

 private:
  std::optional<u64> transport(Access access, u64 offset, std::span<u8> data, u64 cycle);
  void request_window();
  void request_grant(Access access, u64 offset);
  void update_window();

  Clock clock_;
  tlm::tlm_fw_transport_if<>* target_ = nullptr;
  AddressRange addresses_;
  u32 origin_ = 0;
  bool uses_dmi_ = false;
  DmiCache grants_;
  bool was_revoked_ = false;
  DirectWindow window_{.kind = DirectWindow::Kind::Always};
  u64 free_from_ = 0;
  // Payloads are reused, and a second process may need one while the first waits in the target.
  std::vector<std::unique_ptr<tlm::tlm_generic_payload>> spare_payloads_;
};

}  // namespace pqvp
