#include "models/core/translator/arithmetic.hpp"

namespace pqvp::core {
namespace {

using Id = x86::Inst::Id;

class ArithmeticEmitter {
 public:
  ArithmeticEmitter(const Instruction& in, const RegisterMap& registers, x86::Assembler& as)
      : in_(in), registers_(registers), as_(as) {}

  void add() {
    const bool adds_zero = has_immediate() ? in_.imm == 0 : in_.rs2 == 0;
    if (adds_zero) return move(in_.rs1);
    if (in_.rs1 == 0) {
      return has_immediate() ? registers_.write_constant(in_.rd, in_.imm) : move(in_.rs2);
    }
    if (in_.rd == in_.rs1 || in_.rd == in_.rs2 || !registers_.in_register(in_.rs1) ||
        (!has_immediate() && !registers_.in_register(in_.rs2))) {
      return commutative(Id::kIdAdd);
    }
    const x86::Gpq first = registers_.host(in_.rs1).r64();
    const x86::Gpd sum = registers_.destination(in_.rd);
    as_.lea(sum, has_immediate() ? x86::ptr(first, static_cast<i32>(in_.imm))
                                 : x86::ptr(first, registers_.host(in_.rs2).r64()));
    registers_.write(in_.rd, sum);
  }

  void commutative(Id id) {
    if (in_.rd == in_.rs2) std::swap(in_.rs1, in_.rs2);
    binary(id);
  }

  void binary(Id id) {
    const asmjit::Operand right = second();
    if (in_.rd == in_.rs1 && !registers_.in_register(in_.rd) && !right.isMem() &&
        id != Id::kIdImul) {
      as_.emit(id, guest_home(in_.rd), right);
      return;
    }
    const bool clobbers_second = in_.rd == in_.rs2 && in_.rs1 != in_.rs2;
    apply(id, clobbers_second ? x86::eax : registers_.destination(in_.rd), right);
  }

  void subtract() { in_.rs1 == 0 ? unary(Id::kIdNeg, in_.rs2) : binary(Id::kIdSub); }

  void bit_and() {
    if (has_immediate() && in_.imm == 0xff) return extend(Id::kIdMovzx, 1);
    commutative(Id::kIdAnd);
  }

  void shift(Id id) {
    if (has_immediate()) return binary(id);
    registers_.copy_to(x86::ecx, in_.rs2);
    apply(id, registers_.destination(in_.rd), x86::cl);
  }

  void set_if(x86::CondCode condition) {
    if (in_.rs1 == 0 && !has_immediate()) {  // This spares loading the zero.
      std::swap(in_.rs1, in_.rs2);
      condition = x86::reverseCond(condition);
    }
    const bool is_source = in_.rd == in_.rs1 || in_.rd == in_.rs2;
    const x86::Gpd flag = is_source ? x86::eax : registers_.destination(in_.rd);
    as_.xor_(flag, flag);
    compare();
    as_.set(condition, flag.r8());
    registers_.write(in_.rd, flag);
  }

  void unary(Id id, u8 source) {
    const x86::Gpd result = registers_.destination(in_.rd);
    registers_.copy_to(result, source);
    as_.emit(id, result);
    registers_.write(in_.rd, result);
  }

  // For the x86 instructions that have a source and a destination.
  void from_first(Id id, const asmjit::Operand& source) {
    const x86::Gpd result = registers_.destination(in_.rd);
    as_.emit(id, result, source);
    registers_.write(in_.rd, result);
  }

  void extend(Id id, u32 bytes) {
    const x86::Gpd source = registers_.read(in_.rs1, x86::eax);
    from_first(id, bytes == 1 ? x86::Gp(source.r8()) : x86::Gp(source.r16()));
  }

  bool count(Id id, bool host_has_it) {
    if (host_has_it) from_first(id, registers_.operand(in_.rs1));
    return host_has_it;
  }

  void shift_add(u32 shift) {
    const x86::Gpq scaled = registers_.read(in_.rs1, x86::eax).r64();
    from_first(Id::kIdLea, x86::ptr(registers_.read(in_.rs2, x86::ecx).r64(), scaled, shift));
  }

  void with_inverse(Id id) {
    registers_.copy_to(x86::ecx, in_.rs2);
    as_.not_(x86::ecx);
    apply(id, registers_.destination(in_.rd), x86::ecx);
  }

  // Takes the second operand if the first compares so to it.
  void choose(x86::CondCode condition) {
    registers_.copy_to(x86::eax, in_.rs1);
    const x86::Gpd other = registers_.read(in_.rs2, x86::ecx);
    as_.cmp(x86::eax, other);
    as_.cmov(condition, x86::eax, other);
    registers_.write(in_.rd, x86::eax);
  }

  void change_bit(Id id) {
    if (!has_immediate()) registers_.copy_to(x86::ecx, in_.rs2);
    apply(id, registers_.destination(in_.rd),
          has_immediate() ? second() : asmjit::Operand(x86::ecx));
  }

  bool multiply_carryless(u32 shift) {
    if (!host_features().hasPCLMULQDQ()) return false;
    as_.movd(x86::xmm0, registers_.read(in_.rs1, x86::eax));
    as_.movd(x86::xmm1, registers_.read(in_.rs2, x86::eax));
    as_.pclmulqdq(x86::xmm0, x86::xmm1, 0);
    if (shift != 0) as_.psrlq(x86::xmm0, shift);
    from_first(Id::kIdMovd, x86::xmm0);
    return true;
  }

  void multiply_high(bool first_is_signed, bool second_is_signed) {
    widen(x86::rax, in_.rs1, first_is_signed);
    widen(x86::rcx, in_.rs2, second_is_signed);
    as_.imul(x86::rax, x86::rcx);
    as_.shr(x86::rax, 32);
    registers_.write(in_.rd, x86::eax);
  }

  void compare() {
    const asmjit::Operand right = second();
    if (right.isMem()) {
      as_.emit(Id::kIdCmp, registers_.read(in_.rs1, x86::ecx), right);
    } else {
      as_.emit(Id::kIdCmp, registers_.operand(in_.rs1), right);
    }
  }

 private:
  bool has_immediate() const { return in_.kind() == Kind::AluImm; }

  asmjit::Operand second() const {
    if (has_immediate()) return asmjit::imm(static_cast<i32>(in_.imm));
    if (in_.rs2 == 0) return asmjit::imm(0);
    return registers_.operand(in_.rs2);
  }

  void move(u8 source) {
    registers_.write(in_.rd, registers_.read(source, registers_.destination(in_.rd)));
  }

  void apply(Id id, const x86::Gpd& result, const asmjit::Operand& right) {
    registers_.copy_to(result, in_.rs1);
    as_.emit(id, result, right);
    registers_.write(in_.rd, result);
  }

  void widen(const x86::Gpq& destination, u8 guest, bool is_signed) {
    if (is_signed) {
      as_.emit(Id::kIdMovsxd, destination, registers_.operand(guest));
    } else {
      registers_.copy_to(destination.r32(), guest);
    }
  }

  Instruction in_;
  const RegisterMap& registers_;
  x86::Assembler& as_;
};

}  // namespace

bool emit_arithmetic(const Instruction& in, const RegisterMap& registers, x86::Assembler& as) {
  if (in.rd == 0) return true;
  ArithmeticEmitter emit(in, registers, as);
  switch (in.index) {
    case row_of("add"):
    case row_of("addi"): emit.add(); break;
    case row_of("sub"): emit.subtract(); break;
    case row_of("and"):
    case row_of("andi"): emit.bit_and(); break;
    case row_of("or"):
    case row_of("ori"): emit.commutative(Id::kIdOr); break;
    case row_of("xor"):
    case row_of("xori"): emit.commutative(Id::kIdXor); break;
    case row_of("sll"):
    case row_of("slli"): emit.shift(Id::kIdShl); break;
    case row_of("srl"):
    case row_of("srli"): emit.shift(Id::kIdShr); break;
    case row_of("sra"):
    case row_of("srai"): emit.shift(Id::kIdSar); break;
    case row_of("slt"):
    case row_of("slti"): emit.set_if(x86::CondCode::kL); break;
    case row_of("sltu"):
    case row_of("sltiu"): emit.set_if(x86::CondCode::kB); break;
    case row_of("mul"): emit.commutative(Id::kIdImul); break;
    case row_of("mulh"): emit.multiply_high(true, true); break;
    case row_of("mulhsu"): emit.multiply_high(true, false); break;
    case row_of("mulhu"): emit.multiply_high(false, false); break;
    case row_of("sh1add"): emit.shift_add(1); break;
    case row_of("sh2add"): emit.shift_add(2); break;
    case row_of("sh3add"): emit.shift_add(3); break;
    case row_of("andn"): emit.with_inverse(Id::kIdAnd); break;
    case row_of("orn"): emit.with_inverse(Id::kIdOr); break;
    case row_of("xnor"): emit.with_inverse(Id::kIdXor); break;
    case row_of("rol"): emit.shift(Id::kIdRol); break;
    case row_of("ror"):
    case row_of("rori"): emit.shift(Id::kIdRor); break;
    case row_of("rev8"): emit.unary(Id::kIdBswap, in.rs1); break;
    case row_of("zext.h"): emit.extend(Id::kIdMovzx, 2); break;
    case row_of("sext.b"): emit.extend(Id::kIdMovsx, 1); break;
    case row_of("sext.h"): emit.extend(Id::kIdMovsx, 2); break;
    case row_of("min"): emit.choose(x86::CondCode::kG); break;
    case row_of("minu"): emit.choose(x86::CondCode::kA); break;
    case row_of("max"): emit.choose(x86::CondCode::kL); break;
    case row_of("maxu"): emit.choose(x86::CondCode::kB); break;
    case row_of("bclr"):
    case row_of("bclri"): emit.change_bit(Id::kIdBtr); break;
    case row_of("binv"):
    case row_of("binvi"): emit.change_bit(Id::kIdBtc); break;
    case row_of("bset"):
    case row_of("bseti"): emit.change_bit(Id::kIdBts); break;
    case row_of("clz"): return emit.count(Id::kIdLzcnt, host_features().hasLZCNT());
    case row_of("ctz"): return emit.count(Id::kIdTzcnt, host_features().hasBMI());
    case row_of("cpop"): return emit.count(Id::kIdPopcnt, host_features().hasPOPCNT());
    case row_of("clmul"): return emit.multiply_carryless(0);
    case row_of("clmulr"): return emit.multiply_carryless(31);
    case row_of("clmulh"): return emit.multiply_carryless(32);
    default: return false;
  }
  return true;
}

x86::CondCode emit_comparison(const Instruction& in, const RegisterMap& registers,
                              x86::Assembler& as) {
  ArithmeticEmitter(in, registers, as).compare();
  switch (in.index) {
    case row_of("beq"): return x86::CondCode::kE;
    case row_of("bne"): return x86::CondCode::kNE;
    case row_of("blt"): return x86::CondCode::kL;
    case row_of("bge"): return x86::CondCode::kGE;
    case row_of("bltu"): return x86::CondCode::kB;
    default: return x86::CondCode::kAE;
  }
}

}  // namespace pqvp::core
