#pragma once

#include <tlm_utils/simple_initiator_socket.h>

#include <functional>
#include <systemc>
#include <tlm>

#include "models/common/block.hpp"
#include "models/common/errors.hpp"
#include "models/devices/interrupt_line.hpp"
#include "models/devices/mapped_front.hpp"

namespace pqvp {

// Puts a block that works by itself, of any filling, on a bus. Its steps become events of the
// kernel, so no core runs past one.
class WorkerFront final : public sc_core::sc_module, private MappedTarget, private RamPort {
 public:
  WorkerFront(const sc_core::sc_module_name& name, Block& block, AddressRange addresses,
              AddressRange ram, const sc_core::sc_time& clock_period);

  MappedFront registers;
  tlm_utils::simple_initiator_socket<WorkerFront> memory{"memory"};
  InterruptLine interrupt{"interrupt"};

  // If set, these get each read and write of the block's own, and what it throws between
  // accesses to its registers. It then stops.
  AccessListener on_access;
  std::function<void(const Mismatch&)> on_mismatch;

 private:
  void wake();
  void look_ahead();

  std::optional<u32> transfer(Access access, u32 address, std::span<u8> data, u64 cycle) override;
  bool debug_transfer(Access access, u32 address, std::span<u8> data) override;

  AddressRange addresses() const override { return ram_; }
  u32 transfer(Access access, u32 address, std::span<u8> data) override;

  Block& block_;
  Worker& worker_;
  AddressRange ram_;
  sc_core::sc_time clock_period_;
  sc_core::sc_event due_;
  tlm::tlm_generic_payload payload_;
};

}  // namespace pqvp
