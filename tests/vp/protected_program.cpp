#include "tests/vp/protected_program.hpp"

#include <fmt/format.h>

#include <array>

#include "models/verification/dice.hpp"

namespace pqvp::test {
namespace {

// All entries but the last lie in the arena, which has data and then code.
constexpr std::uint32_t kArena = 0x80008400;
constexpr std::uint32_t kArenaDataBytes = 64;
constexpr std::uint32_t kArenaBytes = 128;
constexpr int kProbeRounds = 24;
constexpr int kProbes = 48;
constexpr int kPads = 16;

// s0 is the arena, s2 sums what was loaded, s3 is where the round returns, s4 is where the handler
// resumes, and s6 is the round's mstatus. s5 and s7 hide two of QEMU 7.2's departures from the
// specification, which protection_test.cpp tests directly: an AMO that may not read raises a load
// fault, and mtval lacks the target of a misaligned jump.
constexpr std::string_view kTrapLogger = R"(
  .macro print value
  .rept 4
  sb \value, 0(s1)
  srli \value, \value, 8
  .endr
  .endm
  .macro short instruction:vararg
  .option push; .option rvc; \instruction; .option pop
  .endm
  .macro probe
  la s4, 9f; li s5, 0
  .endm
  li s1, 0x10000000; la s0, arena; la t0, logger; csrw mtvec, t0; csrwi mie, 8
  li s2, 0; li s5, 0; li a0, 0; li a1, 0; li a2, 0
  j rounds
name: .asciz "part"
  .space 3
logger:
  csrr t4, mcause; snez s7, t4; neg s7, s7
  li t5, 5; bne t4, t5, 1f; or t4, t4, s5
1: print t4
  csrr t4, mepc; print t4
  csrr t4, mtval; and t4, t4, s7; print t4
  csrr t4, mstatus; li t5, 0x221888; and t4, t4, t5; print t4
  li t4, 0x02000000; sw zero, 0(t4)
  beqz s4, 2f
  csrw mepc, s4; mret
2: csrw mstatus, zero; mv t4, s2; print t4; jr s3
rounds:
)";

class ProtectedGenerator {
 public:
  explicit ProtectedGenerator(std::uint32_t seed) : dice_(seed) {}

  ProtectedProgram generate() {
    ProtectedProgram program = choose_core();
    text_ = kTrapLogger;
    if (regions_ != 0)
      add("li t0, {:#x}; csrw pmpaddr{}, t0", 0x80004000 / 4 + 0x3ff, regions_ - 1);
    if (region_spans_rounds_) add("la t0, name; slti x0, t0, 1");
    for (int round = 0; round < kProbeRounds; ++round) add_round(round);
    if (region_spans_rounds_) add("slti x0, x0, 2");
    add(".set at, 0\n.rept {}\nprobe; lw t0, at(s0); print t0\n9:\n.set at, at + 4\n.endr",
        kArenaDataBytes / 4);
    add("li a0, 0; finish a0");
    add_probes();
    add_arena();
    program.source = text_;
    return program;
  }

 private:
  template <class... Arguments>
  void add(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    text_ += fmt::format(format, std::forward<Arguments>(arguments)...) + "\n";
  }

  ProtectedProgram choose_core() {
    std::string isa = "rv32i";
    std::string cpu = "rv32,s=false,h=false,f=false,d=false,mmu=false";
    for (const std::string_view name : {"m", "a", "c", "zmmul", "zba", "zbb"}) {
      const bool is_there = dice_.chance(60) && !(name == "zmmul" && isa.starts_with("rv32im"));
      if (is_there) isa += fmt::format("_{}", name).substr(name.size() == 1 ? 1 : 0);
      if (name == "c") has_compressed_ = is_there;
      cpu += fmt::format(",{}={}", name, is_there);
    }
    regions_ = dice_.pick({0U, 2U, 5U, 8U, 16U, 16U, 16U, 16U});
    return {.options = {"--set", "core.isa=" + isa, "--set", "core.user_mode=true", "--set",
                        fmt::format("core.pmp_regions={}", regions_)},
            .qemu_cpu = cpu + (regions_ == 0 ? ",pmp=false" : ""),
            .has_compressed = has_compressed_};
  }

  // QEMU 7.2 keeps the reserved W without R, and takes a range that ends at 0 for all of memory.
  // Entry 0 is never a range here, since that would take in the program itself.
  std::uint32_t choose_entry(std::uint32_t index, bool may_lock) {
    const std::uint32_t matching = index == 0 ? dice_.pick({0, 2, 3}) : dice_.below(4);
    std::uint32_t address = (kArena + dice_.below(kArenaBytes + 4)) / 4;
    if (matching == 3) {
      const std::uint32_t words = 2U << dice_.below(5);
      address = (address & ~(words - 1)) | (words / 2 - 1);
    }
    add("li t0, {:#x}; csrw pmpaddr{}, t0", address, index);
    const std::uint32_t rights = dice_.pick({0, 1, 3, 3, 4, 5, 7, 7, 7});
    return rights | matching << 3 | (may_lock && dice_.one_in(20) ? 0x80 : 0);
  }

  // QEMU 7.2 notices a new address only once the configuration is written, so that comes last.
  void add_entries(bool may_lock) {
    std::array<std::uint32_t, 4> configs{};
    for (std::uint32_t index = 0; index < regions_; ++index) {
      const std::uint32_t config = index + 1 < regions_ ? choose_entry(index, may_lock) : 0x1d;
      configs[index / 4] |= config << index % 4 * 8;
    }
    for (std::uint32_t word = 0; 4 * word < regions_; ++word) {
      add("li t0, {:#x}; csrw pmpcfg{}, t0", configs[word], word);
    }
  }

  // QEMU 7.2 does not clear MPRV on an mret to user mode, so only machine mode's rounds set it.
  void add_round(int round) {
    if (round == 0 || dice_.chance(75)) add_entries(round >= kProbeRounds / 3);
    const std::uint32_t mode = dice_.pick({0, 0, 0, 0x1800, 0x21800});
    const std::uint32_t mstatus = mode | dice_.pick({0, 0x80}) | dice_.pick({0, 0x200000});
    add("li t0, {}; csrw mcounteren, t0", dice_.below(16));
    if (dice_.one_in(3)) add("li t0, 0x02000000; li t1, 1; sw t1, 0(t0)");
    add("li s6, {:#x}; csrw mstatus, s6", mstatus);
    add("la t0, probes; csrw mepc, t0; mv s4, t0; la s3, 1f; mret\n1:");
  }

  void add_probes() {
    add(".org 0x4000\nprobes:");
    const std::array<std::string_view, 2> hints = {"la t0, name; slti x0, t0, 1", "slti x0, x0, 2"};
    for (int probe = 0; probe < kProbes; ++probe) {
      if (probe == kProbes / 3) add("{}", hints[region_spans_rounds_ ? 1 : 0]);
      if (probe == 2 * kProbes / 3) add("{}", hints[region_spans_rounds_ ? 0 : 1]);
      add("probe");
      add_probe();
      add("9: add s2, s2, a0; slli t0, s2, 3; xor s2, s2, t0");
      if (has_compressed_ && dice_.one_in(3)) add("short c.nop");
    }
    add("li s4, 0; ecall");
  }

  void add_probe() {
    const std::uint32_t kind = dice_.below(20);
    if (kind < 8) return add_accesses();
    if (kind < 10) return add_atomic();
    if (kind < 14) return add_jump();
    if (kind < 17) return add_privileged();
    add("li a1, {}", dice_.operand());
    add("{}",
        dice_.pick({"mul a0, s2, a1", "mulhu a0, s2, a1", "div a0, s2, a1", "remu a0, s2, a1",
                    "sh1add a0, s2, a1", "max a0, s2, a1", "short c.addi a0, 3; short c.nop"}));
  }

  // Several from one base, which the translator tests as a group.
  void add_accesses() {
    const std::uint32_t base = dice_.below((kArenaDataBytes - 16) / 4) * 4;
    add("addi a1, s0, {}", base);
    for (int count = dice_.between(1, 3); count > 0; --count) {
      const std::uint32_t size = dice_.pick({1, 2, 4, 4});
      const std::uint32_t offset = dice_.below(13) & (dice_.one_in(3) ? ~0U : ~(size - 1));
      const char width = " bh w"[size];
      dice_.one_in(2) ? add("s{} s2, {}(a1)", width, offset)
                      : add("l{} a0, {}(a1); add s2, s2, a0", width, offset);
    }
  }

  void add_atomic() {
    add("addi a1, s0, {}", dice_.below(kArenaDataBytes / 4) * 4);
    add("{}", dice_.pick({"li s5, 2; amoadd.w a0, s2, (a1)", "li s5, 2; amoswap.w a0, s2, (a1)",
                          "lr.w a2, (a1); sc.w a0, s2, (a1)"}));
  }

  // After a fetch from the arena, QEMU 7.2 may overlook MPRV there.
  void add_jump() {
    add("slli t0, s6, 14; bltz t0, 9f");
    const std::uint32_t pad = dice_.below(kPads);
    switch (dice_.below(4)) {
      case 0: return add("la a1, pad{}; mv ra, s4; jalr t1, a1", pad);
      case 1: return add("mv ra, s4; andi a1, s2, 1; beqz a1, 1f; j 9f; .half 0\n1: j 9f; .half 0");
      default: return add("mv ra, s4; jal pad{}", pad);
    }
  }

  void add_privileged() {
    const std::uint32_t entry = dice_.below(16);
    switch (dice_.below(8)) {
      case 0: return add("csrr a0, pmpaddr{}", entry);
      case 1: return add("csrr a0, pmpcfg{}", entry / 4);
      case 2: return add("csrr zero, {}", dice_.pick({"cycle", "time", "instreth", "hpmcounter3"}));
      case 3: return add("csrrw a0, mscratch, s2");
      case 4: return add("csrr a0, {}", dice_.pick({"misa", "mcounteren", "mhartid", "menvcfg"}));
      case 5: return add("slli t0, s6, 19; bltz t0, 9f; mret");
      case 6: return add("slli t0, s6, 19; bltz t0, 9f; slli t0, s6, 10; bgez t0, 9f; wfi");
      default: return add("ecall");
    }
  }

  // QEMU 7.2 checks only the first fetch of straight-line code, so each pad lies in one word.
  void add_arena() {
    add(".org {:#x}\narena:", kArena - 0x80000000);
    for (std::uint32_t at = 0; at < kArenaDataBytes; at += 4) add(".word {}", dice_.word());
    for (int pad = 0; pad < kPads; ++pad) {
      switch (dice_.below(3)) {
        case 0: add("pad{}: ret", pad); break;
        case 1: add("pad{}: short c.addi s2, 1; short c.jr ra", pad); break;
        default: add(".half 0; pad{}: short c.jr ra", pad);
      }
    }
  }

  Dice dice_;
  std::string text_;
  std::uint32_t regions_ = 0;
  bool has_compressed_ = false;
  // If so, the entries change inside the region, and otherwise outside it.
  bool region_spans_rounds_ = dice_.one_in(2);
};

}  // namespace

ProtectedProgram protected_program(std::uint32_t seed) {
  return ProtectedGenerator(seed).generate();
}

}  // namespace pqvp::test
