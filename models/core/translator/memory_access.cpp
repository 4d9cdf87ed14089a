#include "models/core/translator/memory_access.hpp"

namespace pqvp::core {

i64 origin_bias(const Window& ram) {
  if (ram.permissions == nullptr) return 0;
  constexpr i64 kReach = (i64{1} << 31) - 4096;
  const i64 half =
      static_cast<i64>(reinterpret_cast<std::uintptr_t>(ram.permissions) - ram.origin) / 2;
  return std::abs(half) < kReach ? half : 0;
}

void AccessEmitter::emit_sum(u8 base, u32 offset) const {
  if (offset == 0) return registers_.copy_to(x86::eax, base);
  as_.lea(x86::eax, x86::ptr(registers_.read(base, x86::eax).r64(), static_cast<i32>(offset)));
}

void AccessEmitter::emit_test(const AccessGroup& group, u8 base,
                              const asmjit::Label& otherwise) const {
  if (group.walk && group.walk->stride == 0) return;
  if (ram_.permissions != nullptr) {
    emit_permission_tests(group, base, otherwise);
  } else if (!group.walk) {
    emit_bounds_test(group, base, ram_.in_place, otherwise);
  } else {
    // It has started inside, so it can leave the window only at the end that it walks towards.
    const bool ascends = group.walk->stride > 0;
    const auto [first, size] = ram_.in_place;
    as_.emit(x86::Inst::kIdCmp, registers_.operand(base),
             static_cast<i32>(ascends ? first + size - group.end : first - group.begin));
    as_.j(ascends ? x86::CondCode::kA : x86::CondCode::kB, otherwise);
  }
  emit_guard_tests(group, base, otherwise);
}

void AccessEmitter::emit_test(const Instruction& in, const asmjit::Label& otherwise) const {
  AccessGroup access = single_access(in);
  if (in.kind() != Kind::Store || ram_.permissions == nullptr ||
      !ram_.direct->lets_initiator_dirty) {
    return emit_test(access, in.rs1, otherwise);
  }
  emit_guard_tests(access, in.rs1, otherwise);
  access.members.front().stores = false;
  emit_permission_tests(access, in.rs1, otherwise);
  as_.mov(permission_of_line(), DirectWindow::kMayWrite);
}

void AccessEmitter::emit_guard_tests(const AccessGroup& group, u8 base,
                                     const asmjit::Label& otherwise) const {
  const Guards& guards = context_.guards;
  for (const AddressRange& guarded : {guards.loads, group.stores ? guards.stores : AddressRange(),
                                      group.stores ? guards.task_pointer : AddressRange()}) {
    if (guarded.size == 0) continue;
    emit_sum(base, group.end - 1 - guarded.base);
    as_.cmp(x86::eax, static_cast<i32>(
                          std::min<u64>(u64{guarded.size} + (group.end - 1 - group.begin), ~0U)));
    as_.jb(otherwise);
  }
}

void AccessEmitter::emit_bounds_test(const AccessGroup& group, u8 base, const AddressRange& memory,
                                     const asmjit::Label& otherwise) const {
  // With the range widened to whole units of the alignment, one rotation and one comparison test
  // both alignment and bounds: a misaligned address rotates into a huge number.
  const u32 alignment = group.is_aligned ? 1 : group.alignment;
  const u32 mask = alignment - 1;
  const u32 begin = group.anchor - ((group.anchor - group.begin + mask) & ~mask);
  const u32 span = (group.end - begin + mask) & ~mask;
  if (span > memory.size) {
    as_.jmp(otherwise);
    return;
  }
  const int shift = std::countr_zero(alignment);
  emit_sum(base, begin - memory.base);
  if (shift != 0) as_.ror(x86::eax, shift);
  as_.cmp(x86::eax, static_cast<i32>((memory.size - span) >> shift));
  as_.ja(otherwise);
}

// Only lines of RAM ever have a permission, so this tests the bounds too.
void AccessEmitter::emit_permission_tests(const AccessGroup& group, u8 base,
                                          const asmjit::Label& otherwise) const {
  if (!group.is_aligned && group.alignment != 1) {
    const bool tests_base = group.anchor % static_cast<i32>(group.alignment) == 0;
    if (!tests_base) emit_sum(base, group.anchor);
    as_.test((tests_base ? registers_.read(base, x86::eax) : x86::eax).r8(), group.alignment - 1);
    as_.jnz(otherwise);
  }
  if (origin_bias(ram_) == 0) as_.mov(x86::rcx, asmjit::imm(ram_.permissions));
  for (const AccessGroup::Member& probe : choose_probes(group, 1 << ram_.line_shift)) {
    emit_sum(base, probe.offset);
    as_.shr(x86::eax, ram_.line_shift);
    as_.cmp(permission_of_line(), probe.stores ? DirectWindow::kMayWrite : DirectWindow::kMayRead);
    as_.jb(otherwise);
  }
}

// For the line in rax.
x86::Mem AccessEmitter::permission_of_line() const {
  const i64 bias = origin_bias(ram_);
  if (bias == 0) return x86::byte_ptr(x86::rcx, x86::rax);
  const auto distance = reinterpret_cast<std::uintptr_t>(ram_.permissions) - ram_.origin - bias;
  return x86::byte_ptr(kOriginRegister, x86::rax, 0, static_cast<i32>(distance));
}

void AccessEmitter::emit_split_test(const Instruction& in, const asmjit::Label& within_word) const {
  if (access_size(in.row()) == 4) {
    emit_address(in);
    as_.test(x86::al, 3);
    as_.jz(within_word);
  } else {  // A half word is split if its second byte starts a word.
    emit_sum(in.rs1, in.imm + 1);
    as_.test(x86::al, 3);
    as_.jnz(within_word);
  }
}

void AccessEmitter::emit_in_other_window(const Step& step, const asmjit::Label& otherwise) const {
  const Instruction& in = step.in;
  const Window& window = context_.windows.others()[step.other_window - 1];
  const AccessGroup access = single_access(in);
  emit_bounds_test(access, in.rs1, window.in_place, otherwise);
  emit_guard_tests(access, in.rs1, otherwise);
  if (window.kind == DirectWindow::Kind::WhenIdle) {
    as_.mov(x86::rcx, asmjit::imm(window.direct));
    as_.mov(x86::rax, context_field(offsetof(Context, engine.slice_end), 8));
    as_.sub(x86::rax, kBudgetRegister);
    as_.sub(x86::rax, step.block->cycles_after_request(step.position));
    as_.cmp(x86::rax, x86::qword_ptr(x86::rcx, offsetof(DirectWindow, idle_from)));
    as_.jb(otherwise);
    as_.inc(x86::qword_ptr(
        x86::rcx, access.stores ? offsetof(DirectWindow, stores) : offsetof(DirectWindow, loads)));
  }
  emit_address(in);
  as_.mov(x86::rcx, asmjit::imm(window.origin));
  as_.add(x86::rax, x86::rcx);
  emit_move(in, x86::ptr(x86::rax, 0, access_size(in.row())));
}

x86::Mem AccessEmitter::in_main_window(const x86::Gpd& base, u32 offset, u32 size) const {
  const i64 displacement = static_cast<i32>(offset) - origin_bias(ram_);
  return x86::ptr(kOriginRegister, base.r64(), 0, static_cast<i32>(displacement), size);
}

void AccessEmitter::emit_transfer(const Instruction& in, const asmjit::Label& otherwise) const {
  if (is_atomic(in)) return emit_atomic(in, otherwise);
  emit_move(in, in_main_window(registers_.read(in.rs1, x86::eax), in.imm, access_size(in.row())));
}

void AccessEmitter::emit_atomic(const Instruction& in, const asmjit::Label& otherwise) const {
  // Every standard library lays an optional out as its value and then a flag. The engines' test
  // compares this code's reservations with the slow path's.
  static_assert(sizeof(HartState::reservation) == 8);
  const x86::Mem reservation = context_field(offsetof(Context, hart.reservation), 4);
  const x86::Mem is_reserved = context_field(offsetof(Context, hart.reservation) + 4, 1);
  const x86::Mem word = in_main_window(x86::eax, 0, 4);
  registers_.copy_to(x86::eax, in.rs1);
  if (in.kind() == Kind::LoadReserved) {
    as_.mov(reservation, x86::eax);
    as_.mov(is_reserved, 1);
    as_.mov(x86::eax, word);
    return registers_.write(in.rd, x86::eax);
  }
  registers_.copy_to(x86::ecx, in.rs2);
  if (in.kind() == Kind::StoreConditional) {
    as_.cmp(reservation, x86::eax);
    as_.jne(otherwise);
    as_.cmp(is_reserved, 0);
    as_.je(otherwise);
    as_.mov(is_reserved, 0);
    as_.mov(word, x86::ecx);
    return registers_.write_constant(in.rd, 0);
  }
  const auto keep_old_if = [this](x86::CondCode condition) {
    as_.cmp(x86::edx, x86::ecx);
    as_.cmov(condition, x86::ecx, x86::edx);
  };
  as_.push(x86::rdx);
  as_.mov(x86::edx, word);
  switch (in.index) {
    case row_of("amoadd.w"): as_.add(x86::ecx, x86::edx); break;
    case row_of("amoxor.w"): as_.xor_(x86::ecx, x86::edx); break;
    case row_of("amoand.w"): as_.and_(x86::ecx, x86::edx); break;
    case row_of("amoor.w"): as_.or_(x86::ecx, x86::edx); break;
    case row_of("amomin.w"): keep_old_if(x86::CondCode::kL); break;
    case row_of("amomax.w"): keep_old_if(x86::CondCode::kG); break;
    case row_of("amominu.w"): keep_old_if(x86::CondCode::kB); break;
    case row_of("amomaxu.w"): keep_old_if(x86::CondCode::kA); break;
    default: break;  // amoswap.w stores rs2 as it is.
  }
  as_.mov(word, x86::ecx);
  as_.mov(x86::eax, x86::edx);
  as_.pop(x86::rdx);
  registers_.write(in.rd, x86::eax);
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
