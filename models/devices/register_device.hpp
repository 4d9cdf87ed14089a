#pragma once

#include <tlm_utils/simple_target_socket.h>

#include <systemc>
#include <tlm>

#include "models/common/memory.hpp"

namespace pqvp {

// A device made of registers of one width. It catches up with the initiator's time before each
// access. Registers that do not exist read as zero and ignore writes.
class RegisterDevice : public sc_core::sc_module {
 public:
  tlm_utils::simple_target_socket<RegisterDevice> socket{"socket"};

  // Returns the registers to their values at power-on, and lowers any interrupt line.
  virtual void reset() {}

  // Serves an access at `time` if the kernel need not catch up for it, and returns whether it did.
  bool transfer_quietly(Access access, u32 offset, u32 size, u32& value,
                        const sc_core::sc_time& time);

 protected:
  // Bus accesses must be aligned, and from `narrowest` to 4 bytes wide.
  RegisterDevice(const sc_core::sc_module_name& name, u32 size, u32 register_bytes, u32 narrowest);

  // Reads a register without side effects, as a debugger needs.
  virtual u32 peek(u32 offset) const = 0;
  // The side effects of a real read.
  virtual void after_read(u32 /*offset*/) {}
  virtual void write(u32 offset, u32 value) = 0;
  // Whether this access changes no line and no event, and is the same whenever the kernel does it.
  virtual bool is_quiet(Access /*access*/, u32 /*offset*/) const { return false; }
  // For a register that moves with time, which may be ahead of the kernel's.
  virtual u32 peek_at(u32 offset, const sc_core::sc_time& /*time*/) const { return peek(offset); }

 private:
  void transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  unsigned debug_transport(tlm::tlm_generic_payload& payload);
  bool takes(u32 offset, std::size_t length) const;

  u32 size_;
  u32 register_bytes_;
  u32 narrowest_;
};

}  // namespace pqvp
