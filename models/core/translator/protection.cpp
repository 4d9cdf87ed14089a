#include "models/core/translator/protection.hpp"

namespace pqvp::core {
namespace {

// All that renew_grant() needs of an instruction, in one word.
struct GrantSite {
  u16 index;
  u8 size;
  Access access;
};

void emit_address(const Instruction& in, i32 offset, const RegisterMap& registers,
                  x86::Assembler& as) {
  as.lea(x86::eax, x86::ptr(registers.read(in.rs1, x86::eax).r64(), offset));
}

}  // namespace

void emit_epoch_test(const Superblock& block, const Pmp& pmp, const asmjit::Label& otherwise,
                     x86::Assembler& as) {
  as.mov(x86::rax, asmjit::imm(&block.executable_in));
  as.mov(x86::rcx, asmjit::imm(&pmp.view().epoch));
  as.mov(x86::rax, x86::qword_ptr(x86::rax));
  as.cmp(x86::rax, x86::qword_ptr(x86::rcx));
  as.jne(otherwise);
}

void emit_grant_test(const Step& step, const AccessGroup& group, const Pmp& pmp,
                     const asmjit::Label& otherwise, const RegisterMap& registers,
                     x86::Assembler& as) {
  const auto field = [&step](std::size_t offset, u32 size) {
    const std::size_t grant = Pmp::grant_index(step.pc) * sizeof(Pmp::Grant);
    return x86::ptr(x86::rcx, static_cast<i32>(grant + offset), size);
  };
  as.mov(x86::rcx, asmjit::imm(&pmp.view().grants));
  as.mov(x86::rcx, x86::qword_ptr(x86::rcx));
  emit_address(step.in, group.begin, registers, as);
  as.sub(x86::eax, field(offsetof(Pmp::Grant, base), 4));
  as.add(x86::rax, group.end - group.begin);
  // What may be written may be read too.
  as.cmp(x86::rax,
         field(group.stores ? offsetof(Pmp::Grant, writable) : offsetof(Pmp::Grant, readable), 8));
  as.ja(otherwise);
}

u32 renew_grant(u32 address, u32 site, Context& context) {
  const auto [index, size, access] = std::bit_cast<GrantSite>(site);
  return context.pmp->permits(access, address, size, index) ? 1 : 0;
}

void emit_renewal_arguments(const Step& step, const RegisterMap& registers, x86::Assembler& as) {
  const Instruction& in = step.in;
  const GrantSite site{static_cast<u16>(Pmp::grant_index(step.pc)),
                       static_cast<u8>(access_size(in.row())),
                       writes_memory(in) ? Access::Write : Access::Read};
  emit_address(in, static_cast<i32>(in.imm), registers, as);
  as.mov(x86::ecx, std::bit_cast<u32>(site));
}

}  // namespace pqvp::core
