#include "tests/vp/random_program.hpp"

#include <fmt/format.h>

#include "models/verification/dice.hpp"

// s0 points to the data, s1 counts rounds, s11 is a digest of all traps, and gp is scratch.
// t5 and t6 belong to the handlers.
namespace pqvp::test {
namespace {

constexpr const char* kRegisters[] = {"zero", "tp", "t0", "t1", "t2", "a0", "a1", "a2",
                                      "a3",   "a4", "a5", "a6", "a7", "s2", "s3", "s4",
                                      "s5",   "s6", "s7", "s8", "s9", "t3", "t4"};

constexpr std::string_view kRuntime = R"(
  .equ MSIP, 0x02000000
  .equ MTIMECMP, 0x02004000
  .equ MTIME, 0x0200bff8
  .equ PLIC, 0x0c000000
  .equ UART, 0x10000000
  .macro digest reg
  slli t5, s11, 5
  add s11, s11, t5
  xor s11, s11, \reg
  .endm
  .macro poke address, value, store=sw
  li t5, \address
  li t6, \value
  \store t6, 0(t5)
  .endm
  j begin

  .option push
  .option norvc
  .balign 64
vectors:
  .rept 12
  jal t6, handler
  .endr
  .option pop
handler:
  digest t6
  csrr t6, mepc
  digest t6
  csrr t6, mstatus
  andi t6, t6, 0x88
  digest t6
  csrr t6, mcause
  digest t6
  bltz t6, interrupt
  addi t6, t6, -3
  beqz t6, 1f              # The ISA leaves a breakpoint's mtval open.
  csrr t6, mtval
  digest t6
1:
  csrr t6, mcause
  addi t6, t6, -1
  mv t5, ra                # A wild call goes back to its caller.
  beqz t6, 2f
  csrr t5, mepc
  addi t5, t5, 4
2:
  csrw mepc, t5
  mret
interrupt:
  andi t6, t6, 15
  addi t6, t6, -7
  beqz t6, timer
  bgtz t6, external
  poke MSIP, 0
  mret
external:
  li t5, PLIC + 0x200004
  lw t6, 0(t5)
  digest t6
  poke UART + 1, 0, sb
  poke PLIC + 0x200004, 10
  mret
timer:
  .if TIMED
  csrr t6, mcycle
  digest t6
  li t5, MTIME
  lw t6, 0(t5)
  andi t5, s11, 127
  add t6, t6, t5
  addi t6, t6, 20
  li t5, MTIMECMP
  sw t6, 0(t5)
  .else
  poke MTIMECMP + 4, -1
  .endif
  mret

begin:
  poke MTIMECMP + 4, -1
  poke MTIMECMP, 0
  poke PLIC + 40, 1
  poke PLIC + 0x2000, 1 << 10
  .if TIMED
  poke MTIMECMP + 4, 0
  .endif
  li gp, 0x888
  csrw mie, gp
  la s0, data + 512
  li s11, 0
)";

constexpr std::string_view kReport = R"(
  csrci mstatus, 8
  la t5, data
  li t6, UART
  addi s1, t5, 1200
1:
  lbu a0, 0(t5)
  andi a1, a0, 15
  srli a0, a0, 4
  addi a0, a0, 'a'
  addi a1, a1, 'a'
  sb a0, 0(t6)
  sb a1, 0(t6)
  addi t5, t5, 1
  bne t5, s1, 1b
  li a0, 0
  .data
  .balign 4096
data:
)";

class Generator {
 public:
  Generator(std::uint32_t seed, bool timed) : dice_(seed), timed_(timed) {}

  std::string program() {
    emit(".equ TIMED, {}", timed_ ? 1 : 0);
    text_ += kRuntime;
    emit("la gp, vectors + {}; csrw mtvec, gp; csrw mscratch, zero", dice_.below(2));
    for (const char* reg : kRegisters) emit("li {}, {}", reg, dice_.operand());
    emit("csrsi mstatus, 8");
    for (int loop = 0; loop < 6; ++loop) {
      emit("li s1, {}; loop{}:", dice_.between(1, 70), loop);
      const int rarity = dice_.pick({4, 30, 1000});
      for (int i = dice_.between(1, 120); i > 0; --i) dice_.one_in(rarity) ? rare() : common();
      emit("addi s1, s1, -1; bnez s1, loop{}", loop);
    }
    int offset = 512;
    for (const char* reg : kRegisters) emit("sw {}, {}(s0)", reg, offset += 4);
    emit("sw s11, 512(s0)");
    text_ += kReport;
    for (int i = 0; i < 300; ++i) emit(".word {}", dice_.operand());
    return text_;
  }

 private:
  template <class... Arguments>
  void emit(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    text_ += fmt::format(format, std::forward<Arguments>(arguments)...) + "\n";
  }

  const char* reg() { return kRegisters[dice_.one_in(2) ? 5 + dice_.below(4) : dice_.below(23)]; }
  // Never x0, which could form one of the hints that begin and end regions.
  const char* destination() {
    const char* chosen = reg();
    return chosen == kRegisters[0] ? "a0" : chosen;
  }

  void bit_manipulation() {
    if (dice_.one_in(2)) {
      emit("{} {}, {}, {}",
           dice_.pick({"sh1add", "sh2add", "sh3add", "andn", "orn",  "xnor",  "rol",
                       "ror",    "min",    "minu",   "max",  "maxu", "clmul", "clmulh",
                       "clmulr", "bclr",   "bext",   "binv", "bset", "pack",  "packh"}),
           reg(), reg(), reg());
    } else if (dice_.one_in(3)) {
      emit("{} {}, {}, {}", dice_.pick({"rori", "bclri", "bexti", "binvi", "bseti"}), reg(), reg(),
           dice_.below(32));
    } else {
      emit("{} {}, {}",
           dice_.pick({"clz", "ctz", "cpop", "sext.b", "sext.h", "zext.h", "orc.b", "rev8", "brev8",
                       "zip", "unzip"}),
           reg(), reg());
    }
    // Fold the registers into a checksum, so that no result is overwritten unchecked.
    emit("add a7, a7, a0; xor a7, a7, a1; add a7, a7, a2; xor a7, a7, a3; li {}, {}", reg(),
         dice_.operand());
  }

  void arithmetic() {
    if (dice_.one_in(5)) {
      bit_manipulation();
    } else if (dice_.one_in(2)) {
      emit("{} {}, {}, {}",
           dice_.pick({"add", "sub", "and", "or", "xor", "sll", "srl", "sra", "slt", "sltu", "mul",
                       "mulh", "mulhsu", "mulhu", "div", "divu", "rem", "remu"}),
           reg(), reg(), reg());
    } else if (dice_.one_in(2)) {
      emit("{} {}, {}, {}", dice_.pick({"addi", "andi", "ori", "xori", "slti", "sltiu"}),
           destination(), reg(), dice_.between(-2048, 2047) >> dice_.below(8));
    } else if (dice_.one_in(2)) {
      emit("{} {}, {}, {}", dice_.pick({"slli", "srli", "srai"}), reg(), reg(), dice_.below(32));
    } else if (dice_.one_in(4)) {
      emit("auipc {}, {}", reg(), dice_.below(1 << 20));
    } else {
      emit("li {}, {}", reg(), dice_.operand());
    }
  }

  void memory() {
    const int offset = dice_.between(-128, 126) * 4 + (dice_.one_in(6) ? dice_.between(1, 3) : 0);
    const char* access = dice_.pick({"lw", "lw", "lh", "lhu", "lb", "lbu", "sw", "sw", "sh", "sb"});
    if (dice_.one_in(4)) {
      emit("andi gp, {}, 0xff; add gp, gp, s0; {} {}, -8(gp)", reg(), access, reg());
    } else {
      emit("{} {}, {}(s0)", access, reg(), offset);
    }
  }

  void common() {
    const int label = labels_++;
    switch (dice_.below(12)) {
      case 0:
        emit("{} {}, {}, skip{}", dice_.pick({"beq", "bne", "blt", "bge", "bltu", "bgeu"}), reg(),
             reg(), label);
        arithmetic();
        return emit("skip{}:", label);
      case 1:
        emit("j call{0}; function{0}:", label);
        arithmetic();
        emit("ret; call{}:", label);
        return dice_.one_in(2) ? emit("jal function{}", label) : emit("call function{}", label);
      case 2:
      case 3:
      case 4:
      case 5: return memory();
      default: return arithmetic();
    }
  }

  void exception() {
    emit(".option push; .option norvc; li gp, 0x200000");
    emit("{}",
         dice_.pick({"ecall", "ebreak", ".word 0x0000002b", "csrw mhartid, a0", "csrr a0, 0x7c7",
                     "lw a0, 4(gp)", "sh a1, 2(gp)", "jalr gp", "addi gp, s0, 2; lr.w a0, (gp)"}));
    emit(".option pop");
  }

  // The interrupt is awaited while masked, so that it lands in the same place on any simulator.
  void interrupt() {
    emit("csrci mstatus, 8");
    const int source = dice_.between(0, timed_ ? 1 : 2);
    if (source == 0) emit("poke MSIP, 1");
    if (source == 1) emit("poke UART + 1, 2, sb");
    if (source == 2) {
      emit("li t5, MTIME; lw t6, 0(t5); addi t6, t6, 9; li t5, MTIMECMP; sw t6, 0(t5)");
      emit("sw zero, 4(t5)");
    }
    emit("1: wfi; csrr gp, mip; beqz gp, 1b; csrsi mstatus, 8");
  }

  void rewrite_code() {
    const int label = labels_++;
    emit("slli gp, s1, 20; addi gp, gp, 0x513; lui ra, 0x50; or gp, gp, ra");  // addi a0, a0, s1
    emit("la ra, patch{}; sh gp, 0(ra); srli gp, gp, 16; sh gp, 2(ra); fence.i", label);
    emit("patch{}: .word 0x00000013", label);
  }

  // Whatever the geometry, some have bad operands and trap.
  void cache_instruction() {
    emit("addi gp, s0, {}; addi ra, s0, {}", 32 * dice_.between(-16, 8), 64 * dice_.between(-8, 4));
    emit(".insn r4 0x43, {}, 0, x{}, s0, ra, gp", dice_.pick({0, 2, 3, 4, 5, 6}), dice_.below(5));
  }

  void rare() {
    switch (dice_.below(timed_ ? 12 : 8)) {
      case 0: return exception();
      case 1: return interrupt();
      case 2: return rewrite_code();
      case 3:
        return emit("addi gp, s0, {}; amo{}.w {}, {}, (gp)", 4 * dice_.below(8),
                    dice_.pick({"swap", "add", "xor", "and", "or", "min", "max", "minu", "maxu"}),
                    reg(), reg());
      case 4:
        return emit("lr.w {0}, (s0); sc.w {1}, {2}, (s0); sc.w {3}, {0}, (s0)", reg(), reg(), reg(),
                    reg());
      case 5:
        if (dice_.one_in(2))
          return emit("csrr{} {}, mscratch, {}", dice_.pick({"w", "s", "c"}), reg(), reg());
        return emit("csrr{}i {}, mscratch, {}", dice_.pick({"w", "s", "c"}), reg(),
                    dice_.below(32));
      case 6: return emit("li gp, UART; sb {}, 7(gp); lbu {}, 7(gp); fence", reg(), reg());
      case 7: return emit("andi ra, {}, 15; addi ra, ra, 'A'; li gp, UART; sb ra, 0(gp)", reg());
      case 8:
      case 9:
      case 10: return cache_instruction();
      default:
        emit("li gp, {}; csrw mhpmevent3, gp", 1 << dice_.below(12));
        return emit("csrr {}, {}", reg(), dice_.pick({"cycle", "time", "instret", "hpmcounter3"}));
    }
  }

  Dice dice_;
  bool timed_;
  std::string text_;
  int labels_ = 0;
};

}  // namespace

std::string random_program(std::uint32_t seed, bool timed) {
  return Generator(seed, timed).program();
}

}  // namespace pqvp::test
