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
    const bool clobbers_second = in_.rd == in_.rs2 && in_.rs1 != in_.rs2;
    apply(id, clobbers_second ? x86::eax : registers_.destination(in_.rd), second());
  }

  void shift(Id id) {
    if (has_immediate()) return binary(id);
    registers_.copy_to(x86::ecx, in_.rs2);
    apply(id, registers_.destination(in_.rd), x86::cl);
  }

  void set_if(x86::CondCode condition) {
    as_.xor_(x86::eax, x86::eax);
    compare();
    as_.set(condition, x86::al);
    registers_.write(in_.rd, x86::eax);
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
    case row_of("sub"): emit.binary(Id::kIdSub); break;
    case row_of("and"):
    case row_of("andi"): emit.commutative(Id::kIdAnd); break;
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
