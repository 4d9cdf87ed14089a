#include <array>

#include "models/verification/dice.hpp"
#include "tests/vp/rtl_core_program.hpp"

// Which encodings the RTL core knows, and what it computes for them.
namespace pqvp::test::rtl_core {
namespace {

// Runs each encoding once, in otherwise empty memory, so that whatever it does ends in a trap. Its
// registers hold operands that are no addresses, or else addresses of data.
std::string run_each(const Words& encodings, bool with_addresses, Dice& dice) {
  std::string source = R"(
    .equ SLOT, 0x80800000
    .equ NEXT, 0x80200000
    handler next
    la t0, encodings; li t1, NEXT; sw t0, 0(t1)
  next:
    li t1, NEXT; lw t0, 0(t1); addi t2, t0, 8; sw t2, 0(t1)
    la t2, end; beq t0, t2, done
    lw t2, 0(t0); lw x31, 4(t0); li t1, SLOT; sw t2, 0(t1)
    csrw mepc, t1; csrw mie, zero; fence.i
  )";
  for (int i = 1; i < 32; ++i) source += fmt::format("lw x{}, {}(x31)\n", i, 4 * i);
  source += "mret\n.data\n.balign 4\nvalues:\n";
  constexpr std::uint32_t kValues = 1024;
  for (std::uint32_t i = 0; i < kValues + 32; ++i) {
    std::uint32_t value = dice.operand();
    if (value >> 28 == 8) value ^= 1U << 30;
    if (with_addresses) value = 0x80300000 + dice.below(64) * (dice.one_in(4) ? 1 : 4);
    source += fmt::format(".word {}\n", value);
  }
  source += "encodings:\n";
  for (const std::uint32_t encoding : encodings) {
    source += fmt::format(".word {}, values + {}\n", encoding, 4 * dice.below(kValues));
  }
  return source + "end:\n.text\ndone:\n";
}

constexpr std::uint32_t encode(std::uint32_t opcode, std::uint32_t funct3, std::uint32_t top12,
                               std::uint32_t rs1, std::uint32_t rd) {
  return top12 << 20 | rs1 << 15 | funct3 << 12 | rd << 7 | opcode;
}

constexpr std::uint32_t kOpImm = 0x13;
constexpr std::uint32_t kOp = 0x33;
constexpr std::uint32_t kSystem = 0x73;

// Every funct7 and funct3 of the two opcodes that hold the bit manipulation. Where a funct7 is in
// use, also every value of the rs2 field.
Words arithmetic_encodings(Dice& dice) {
  constexpr std::array kUsed = {0x00U, 0x01U, 0x04U, 0x05U, 0x10U,
                                0x14U, 0x20U, 0x24U, 0x30U, 0x34U};
  Words encodings;
  const auto add = [&](std::uint32_t funct7, std::uint32_t rs2) {
    for (std::uint32_t funct3 = 0; funct3 < 8; ++funct3) {
      for (const std::uint32_t opcode : {kOp, kOpImm}) {
        encodings.push_back(
            encode(opcode, funct3, funct7 << 5 | rs2, 1 + dice.below(31), 1 + dice.below(31)));
      }
    }
  };
  for (std::uint32_t funct7 = 0; funct7 < 128; ++funct7) add(funct7, dice.below(32));
  for (const std::uint32_t funct7 : kUsed) {
    for (std::uint32_t rs2 = 0; rs2 < 32; ++rs2) add(funct7, rs2);
  }
  return encodings;
}

}  // namespace

TEST_CASE("the RTL core runs every compressed encoding like the model", "[core]") {
  Words accesses;
  Words others;
  for (std::uint32_t encoding = 0; encoding < 0x10000; ++encoding) {
    const bool loops = (encoding & 0x7fff) == 0x2001 || (encoding & 0xdc7f) == 0xc001;
    if ((encoding & 3) == 3 || loops) continue;
    ((encoding & 0x6001) == 0x4000 ? accesses : others).push_back(encoding);
  }
  Dice dice(1);
  Program(run_each(accesses, true, dice)).run_in_lockstep();
  Program(run_each(others, false, dice)).run_in_lockstep();
}

TEST_CASE("each extension of the RTL core has its own switch", "[core]") {
  const std::string isa = GENERATE("rv32imac", "rv32imac_zba", "rv32imac_zbb", "rv32imac_zbc",
                                   "rv32imac_zbs", "rv32imac_zbkb");
  CAPTURE(isa);
  Dice dice(2);
  Program(run_each(arithmetic_encodings(dice), false, dice), isa).run_in_lockstep();
}

TEST_CASE("the RTL core has the model's CSRs, and the same bits in each", "[core]") {
  Dice dice(5);
  Words encodings;
  constexpr std::uint32_t kMtvec = 0x305;
  for (std::uint32_t csr = 0; csr < 0x1000; ++csr) {
    encodings.push_back(encode(kSystem, dice.pick({2U, 3U, 6U, 7U}), csr, 0, 1 + dice.below(31)));
    if (csr == kMtvec) continue;
    const std::uint32_t funct3 = dice.pick({1U, 2U, 3U, 5U, 6U, 7U});
    encodings.push_back(encode(kSystem, funct3, csr, 1 + dice.below(31), dice.below(32)));
  }
  std::string source;
  for (const char* csr : {"mstatus", "misa", "mie", "mtvec", "mstatush", "mscratch", "mepc",
                          "mcause", "mtval", "mip"}) {
    for (const std::uint32_t value : {~0U, ~2U, 0x55555555U, 0xaaaaaaaaU, 0xaaaaaaa8U}) {
      source += fmt::format(R"(
        li t0, {1}; csrrw a1, {0}, t0; csrrci a1, {0}, 9; csrrs a1, {0}, t0; csrrc a1, {0}, t0
        csrrsi a1, {0}, 25; csrrwi a1, {0}, 0
      )",
                            csr, value);
    }
  }
  Program(source + run_each(encodings, false, dice)).run_in_lockstep();
}

}  // namespace pqvp::test::rtl_core
