#pragma once

#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include <deque>
#include <memory>
#include <systemc>
#include <tlm>

#include "models/common/block.hpp"
#include "models/common/errors.hpp"
#include "models/common/window.hpp"
#include "models/tlm/socket_memory.hpp"

namespace pqvp {

struct ModuleConfig {
  sc_core::sc_time clock_period{10, sc_core::SC_NS};
  // The addresses that the block's own port may reach. A cache stands in front of them.
  AddressRange memory;
  // If set, the block's port calls this in place of the link behind the socket `memory`.
  MemoryTarget* direct_memory = nullptr;
  // A promise that nothing behind the socket `memory` calls wait(). It allows faster paths.
  bool memory_never_waits = false;
  bool uses_dmi = true;  // On that socket.
  // A promise that the module is attached to a core as a follower. Needs `memory_never_waits`.
  bool follows_core = false;
};

// Any block, in any implementation, as a module with TLM-2.0 sockets. Bind those that it uses.
class BlockModule final : public sc_core::sc_module, public CycleFollower {
 public:
  BlockModule(const sc_core::sc_module_name& name, std::shared_ptr<Block> block,
              const ModuleConfig& config = {});

  // Its registers or memory, at offsets from their base. It grants no DMI, since a wait may be due.
  tlm_utils::simple_target_socket_optional<BlockModule> socket{"socket"};
  // Its instructions; see offload_extension.hpp.
  tlm_utils::simple_target_socket_optional<BlockModule> offload{"offload"};
  // Its own port, with whole addresses. A cache passes on the offsets that it gets.
  tlm_utils::simple_initiator_socket_optional<BlockModule> memory{"memory"};
  sc_core::sc_out<bool> interrupt{"interrupt"};

  Block& block() const { return *block_; }
  // For Core::attach, once elaboration has ended: the memory link behind `socket`, and its range.
  MemoryTarget& link() { return direct_link_; }
  AddressRange addresses() const;
  // Until elaboration ends.
  ModuleConfig& config() { return config_; }
  // The link behind the socket `memory`.
  SocketMemory& memory_link() { return memory_link_; }
  // Makes the core ask for the block's offload link again, because that has changed.
  void revoke_direct_calls();
  // Follows the block's interrupt and its next step. Call it after changing the block directly.
  void schedule();
  // A store within one word for a debugger, in `cycle`. It has all the effects of the core's, but
  // no later access waits for it. Returns false for a bus error.
  bool store_untimed(u32 address, std::span<u8> data, u64 cycle);

  bool is_following() const override { return is_following_; }
  bool follow(u64 cycle) override;

  // If set, these get a Mismatch or a BusFault from the block's own time, after which the block
  // stops. Any other exception goes to the process that is running the block.
  std::function<void(const Mismatch&)> on_mismatch;
  std::function<void(const BusFault&)> on_bus_fault;

 private:
  // The block's memory target, as the socket and as the core's fast path reach it.
  class Link final : public MemoryTarget {
   public:
    Link(BlockModule& module, bool is_direct) : module_(module), is_direct_(is_direct) {}

    std::optional<u32> transfer(Access access, u32 address, std::span<u8> data, u64 cycle) override;
    bool debug_transfer(Access access, u32 address, std::span<u8> data) override;
    bool is_clocked() const override { return target().is_clocked(); }
    DirectWindow* window() override { return is_direct_ ? target().window() : nullptr; }
    u32 request_permission(Access access, u32 address) override {
      return target().request_permission(access, address);
    }
    void revoke_permissions() override { target().revoke_permissions(); }
    u64 write_back() override;

   private:
    MemoryTarget& target() const { return *module_.block_->memory_target(); }

    BlockModule& module_;
    bool is_direct_;
  };
  // An access that the thread of the block's own time makes for an initiator.
  struct Posted {
    Access access;
    u32 address;
    std::vector<u8> data;
    bool is_done = false;
    std::optional<u32> wait;
  };
  class Turn;

  void before_end_of_elaboration() override;
  void end_of_elaboration() override;

  void transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  unsigned debug_transport(tlm::tlm_generic_payload& payload);
  void offload_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  bool grant_direct_calls(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& grant);
  void revoke_dmi(sc_dt::uint64 start, sc_dt::uint64 end) { memory_link_.revoke(start, end); }
  bool may_wait() const { return memory.size() != 0 && !config_.memory_never_waits; }
  bool is_called_from_within() const;
  u64 arrive(const sc_core::sc_time& delay);
  std::optional<u32> transfer_now(Access access, u32 address, std::span<u8> data, u64 cycle);
  std::optional<u32> post(Access access, u32 address, std::span<u8> data);

  void run_own_time();
  template <class Work>
  bool work_unless_stopped(Work work);

  std::shared_ptr<Block> block_;
  ModuleConfig config_;
  Clock clock_;
  SocketMemory memory_link_{clock_};
  Link socket_link_{*this, false};
  Link direct_link_{*this, true};
  Window window_;
  bool has_own_time_;
  bool is_following_ = false;

  // The process that is inside the block. It may wait there, for the memory behind the block.
  sc_core::sc_process_b* owner_ = nullptr;
  unsigned waiting_ = 0;
  sc_core::sc_event free_;
  std::deque<std::shared_ptr<Posted>> posted_;
  sc_core::sc_event due_;
  sc_core::sc_event interrupt_changed_;
  bool interrupt_level_ = false;
  sc_core::sc_signal<bool> unbound_interrupt_{"unbound_interrupt"};
};

}  // namespace pqvp
