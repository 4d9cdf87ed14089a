#include "models/core/translator/memory_access.hpp"

namespace pqvp::core {

void AccessEmitter::emit_sum(const x86::Gpd& result, u8 base, u32 offset) const {
  as_.lea(result, x86::ptr(registers_.read(base, result).r64(), static_cast<i32>(offset)));
}

void AccessEmitter::emit_test(const AccessGroup& group, u8 base,
                              const asmjit::Label& otherwise) const {
  if (context_.windows.ram().permissions != nullptr) {
    emit_permission_tests(group, base, otherwise);
  } else {
    emit_window_test(group, base, otherwise);
  }
  for (const AddressRange& guarded :
       {context_.guards.loads, group.stores ? context_.guards.stores : AddressRange()}) {
    if (guarded.size == 0) continue;
    emit_sum(x86::eax, base, group.end - 1 - guarded.base);
    as_.cmp(x86::eax, static_cast<i32>(
                          std::min<u64>(u64{guarded.size} + (group.end - 1 - group.begin), ~0U)));
    as_.jb(otherwise);
  }
}

void AccessEmitter::emit_window_test(const AccessGroup& group, u8 base,
                                     const asmjit::Label& otherwise) const {
  // With the range widened to whole units of the alignment, one rotation and one comparison test
  // both alignment and bounds: a misaligned address rotates into a huge number.
  const u32 mask = group.alignment - 1;
  const u32 begin = group.anchor - ((group.anchor - group.begin + mask) & ~mask);
  const u32 span = (group.end - begin + mask) & ~mask;
  if (span > context_.windows.ram().in_place.size) {
    as_.jmp(otherwise);
    return;
  }
  const int shift = std::countr_zero(group.alignment);
  emit_sum(x86::eax, base, begin - context_.windows.ram().in_place.base);
  if (shift != 0) as_.ror(x86::eax, shift);
  as_.cmp(x86::eax, static_cast<i32>((context_.windows.ram().in_place.size - span) >> shift));
  as_.ja(otherwise);
}

// Only lines of RAM ever have a permission, so this tests the bounds too.
void AccessEmitter::emit_permission_tests(const AccessGroup& group, u8 base,
                                          const asmjit::Label& otherwise) const {
  bool alignment_is_known = group.alignment == 1;
  const auto test_alignment = [&] {
    as_.test(x86::al, group.alignment - 1);
    as_.jnz(otherwise);
    alignment_is_known = true;
  };
  as_.mov(x86::rcx, asmjit::imm(context_.windows.ram().permissions));
  for (const AccessGroup::Member& probe :
       choose_probes(group, 1 << context_.windows.ram().line_shift)) {
    emit_sum(x86::eax, base, probe.offset);
    if (!alignment_is_known && (probe.offset - group.anchor) % group.alignment == 0)
      test_alignment();
    as_.shr(x86::eax, context_.windows.ram().line_shift);
    as_.cmp(x86::byte_ptr(x86::rcx, x86::rax),
            probe.stores ? DirectWindow::kMayWrite : DirectWindow::kMayRead);
    as_.jb(otherwise);
  }
  if (alignment_is_known) return;
  emit_sum(x86::eax, base, group.anchor);
  test_alignment();
}

void AccessEmitter::emit_other_windows(const Instruction& in, i64 cycles_to_come,
                                       const asmjit::Label& done) const {
  const AddressRange& guarded =
      context_.guards.of(in.kind() == Kind::Store ? Access::Write : Access::Read);
  for (const Window& window : context_.windows.others()) {
    if (window.kind == DirectWindow::Kind::WhenIdle &&
        !guarded.overlaps(window.in_place.base, window.in_place.size)) {
      emit_access_when_idle(window, in, cycles_to_come, done);
    }
  }
}

void AccessEmitter::emit_access_when_idle(const Window& window, const Instruction& in,
                                          i64 cycles_to_come, const asmjit::Label& done) const {
  const bool stores = in.kind() == Kind::Store;
  const AddressRange& memory = window.in_place;
  const asmjit::Label otherwise = as_.newLabel();
  const u32 size = access_size(in.row());
  emit_sum(x86::eax, in.rs1, in.imm - memory.base);
  if (size != 1) as_.ror(x86::eax, std::countr_zero(size));
  as_.cmp(x86::eax, static_cast<i32>(memory.size / size));
  as_.jae(otherwise);

  as_.mov(x86::rcx, asmjit::imm(window.direct));
  as_.mov(x86::rax, context_field(offsetof(Context, engine.slice_end), 8));
  as_.sub(x86::rax, kBudgetRegister);
  as_.sub(x86::rax, cycles_to_come);
  as_.cmp(x86::rax, x86::qword_ptr(x86::rcx, offsetof(DirectWindow, idle_from)));
  as_.jb(otherwise);

  as_.inc(x86::qword_ptr(x86::rcx,
                         stores ? offsetof(DirectWindow, stores) : offsetof(DirectWindow, loads)));
  emit_sum(x86::eax, in.rs1, in.imm);
  as_.mov(x86::rcx, asmjit::imm(window.origin));
  as_.add(x86::rax, x86::rcx);
  emit_move(in, x86::ptr(x86::rax, 0, size));
  as_.jmp(done);
  as_.bind(otherwise);
}

void AccessEmitter::emit_arguments(const Instruction& in, i64 cycles_to_come) const {
  if (!context_.windows.others().empty()) {  // Only the other windows need the request's cycle.
    as_.lea(x86::rax, x86::ptr(kBudgetRegister, static_cast<i32>(cycles_to_come)));
    as_.mov(context_field(offsetof(Context, engine.budget_at_request), 8), x86::rax);
  }
  emit_sum(x86::eax, in.rs1, in.imm);
  if (in.kind() == Kind::Store) registers_.copy_to(x86::ecx, in.rs2);
}

void AccessEmitter::emit_transfer(const Instruction& in) const {
  emit_move(in, x86::ptr(kOriginRegister, registers_.read(in.rs1, x86::eax).r64(), 0,
                         static_cast<i32>(in.imm), access_size(in.row())));
}

void AccessEmitter::emit_move(const Instruction& in, const x86::Mem& place) const {
  if (in.kind() == Kind::Load && in.rd == 0) return;
  const u32 size = access_size(in.row());
  if (in.kind() == Kind::Store) {
    const x86::Gpd value = registers_.read(in.rs2, x86::ecx);
    if (size == 1) as_.mov(place, value.r8());
    if (size == 2) as_.mov(place, value.r16());
    if (size == 4) as_.mov(place, value);
    return;
  }
  const x86::Gpd value = registers_.destination(in.rd);
  if (size == 4) {
    as_.mov(value, place);
  } else if (in.index == row_of("lb") || in.index == row_of("lh")) {
    as_.movsx(value, place);
  } else {
    as_.movzx(value, place);
  }
  registers_.write(in.rd, value);
}

}  // namespace pqvp::core
