#pragma once

#include "models/core/engine/superblock.hpp"
#include "models/core/translator/convention.hpp"

namespace pqvp::core {

// Starts from the registers that the code before the superblock holds, and trades those that it
// hardly uses for the ones it uses most.
Assignment choose_guests(const Superblock& block, const Assignment& before);
// The moves from one assignment to another. They keep eax, ecx and the flags.
void emit_trade(const Assignment& from, const Assignment& to, x86::Assembler& as);

// Where each guest register lives inside one superblock.
class RegisterMap {
 public:
  RegisterMap(const Assignment& guests, x86::Assembler& as);

  bool in_register(u8 guest) const { return slot_of_[guest] != kInMemory; }
  x86::Gpd host(u8 guest) const { return kHostRegisters[slot_of_[guest]]; }
  // A host register or memory; for x0, memory that holds zero.
  asmjit::Operand operand(u8 guest) const;

  void copy_to(const x86::Gpd& destination, u8 guest) const;
  // The host register that holds `guest`: its own, or `scratch` after a load.
  x86::Gpd read(u8 guest, const x86::Gpd& scratch) const;
  // Where to compute a new value of `guest`: its own register, or eax.
  x86::Gpd destination(u8 guest) const { return in_register(guest) ? host(guest) : x86::eax; }
  void write(u8 guest, const x86::Gpd& value) const;
  void write_constant(u8 guest, u32 value) const;

 private:
  static constexpr u8 kInMemory = 0xff;

  x86::Assembler& as_;
  std::array<u8, 32> slot_of_{};
};

}  // namespace pqvp::core
