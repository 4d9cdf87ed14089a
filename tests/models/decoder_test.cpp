#include "models/core/isa/decoder.hpp"

#include <fmt/format.h>

#include <set>
#include <sstream>

#include "models/core/hart/csr_file.hpp"
#include "models/verification/dice.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"

// GNU binutils are the reference: what we disassemble, they must assemble to the same bits.
namespace pqvp::core {
namespace {

using test::assemble;

// With the target of a jump or branch written relative to the instruction.
std::string source_line(const Instruction& in) {
  std::string text = disassemble(in, 0);
  if (in.kind() == Kind::Branch || in.kind() == Kind::Jal) {
    text = fmt::format("{} .{:+}", text.substr(0, text.rfind(' ')), static_cast<i32>(in.imm));
  }
  return text + "\n";
}

u32 word_at(const std::string& bytes, std::size_t offset, std::size_t size) {
  u32 word = 0;
  bytes.copy(reinterpret_cast<char*>(&word), size, offset);
  return word;
}

}  // namespace

TEST_CASE("every instruction's text assembles back to its encoding") {
  Dice dice(1);
  std::vector<u32> words;
  std::string source;
  for (const Row& row : kRows) {
    if (row.kind >= Kind::Offload || row.kind == Kind::Fence || row.kind == Kind::FenceI) continue;
    for (int i = 0; i < 40; ++i) {
      u32 word = (dice.word() & ~row.mask) | row.match;
      // Older binutils do not know the newest CSRs by name.
      if (row.kind == Kind::Csr)
        word = bits(word, 19, 0) | dice.pick({0x180U, 0x7c0U, 0xc83U}) << 20;
      if (row.name == "pack" && bits(word, 24, 20) == 0) continue;  // That is zext.h.
      REQUIRE(decode(word).row().name == row.name);
      words.push_back(word);
      source += source_line(decode(word));
    }
  }
  const std::string bytes = assemble(source, "rv32ima_zba_zbb_zbc_zbs_zbkb");
  REQUIRE(bytes.size() == 4 * words.size());
  for (std::size_t i = 0; i < words.size(); ++i) REQUIRE(word_at(bytes, 4 * i, 4) == words[i]);
}

TEST_CASE("every CSR that objdump names has the same name, and no two have the same") {
  const test::ScratchDir folder;
  std::string source;
  for (u32 number = 0; number < 4096; ++number) source += fmt::format("csrrs a0, {}, a0\n", number);
  test::write_file(folder / "code.s", source);
  test::run_program({"riscv64-unknown-elf-as", "-march=rv32i_zicsr", "-mpriv-spec=1.12",
                     folder / "code.s", "-o", folder / "code.o"});
  std::istringstream listing(
      test::run_program({"riscv64-unknown-elf-objdump", "-d", folder / "code.o"}).out);
  std::set<std::string> names;
  u32 number = 0;
  u32 named = 0;
  for (std::string line; std::getline(listing, line);) {
    if (!line.ends_with(",a0")) continue;
    const std::size_t start = line.find(',') + 1;
    const std::string theirs = line.substr(start, line.rfind(',') - start);
    const std::string ours = csr_name(number++);
    names.insert(ours);
    if (theirs.starts_with("0x")) continue;
    CHECK(ours == theirs);
    ++named;
  }
  CHECK(names.size() == 4096);
  CHECK(named > 400);
  // From the privileged ISA's listing, for those that are newer than binutils 2.40.
  CHECK(csr_name(0x017) == "jvt");
  CHECK(csr_name(0x355) == "mireg4");
  CHECK(csr_name(0x744) == "mnstatus");
  CHECK(csr_name(0x7c0) == "0x7c0");
}

TEST_CASE("every compressed instruction expands to one that binutils compress to the same") {
  std::vector<u16> halves;
  std::string source;
  for (u32 half = 0; half < 0x10000; ++half) {
    const Instruction in = decode(half);
    if (!is_compressed(half) || in.kind() == Kind::Illegal) continue;
    // Hints and moves have other spellings, which the assembler may prefer.
    const bool computes = in.kind() == Kind::Alu || in.kind() == Kind::AluImm;
    const bool is_hint = (computes || in.kind() == Kind::Lui) && in.rd == 0;
    const bool keeps_value = in.kind() == Kind::AluImm && in.imm == 0 && in.rd == in.rs1;
    if (is_hint || keeps_value || (in.kind() == Kind::Alu && in.rs1 == 0)) continue;
    std::string line = source_line(in);
    if (in.kind() == Kind::Jal)
      line = fmt::format("c.{} .{:+}\n", in.rd == 0 ? "j" : "jal", i32(in.imm));
    if (in.kind() == Kind::Jalr) line = fmt::format("{} x{}\n", in.rd == 0 ? "jr" : "jalr", in.rs1);
    halves.push_back(static_cast<u16>(half));
    source += line;
  }
  CHECK(halves.size() > 27'000);
  const std::string bytes = assemble(source, "rv32imac");
  for (std::size_t i = 0; i < halves.size(); ++i) {
    const auto theirs = static_cast<u16>(word_at(bytes, 2 * i, 2));
    // Only a small step of sp has two encodings.
    if (decode(halves[i]).rd != 2 && theirs != halves[i]) FAIL(source_line(decode(halves[i])));
    if (expand_compressed(theirs) != expand_compressed(halves[i])) FAIL(halves[i]);
  }
}

TEST_CASE("an instruction is known exactly with the extensions under which binutils assemble it") {
  for (std::size_t bit = 0; bit < std::size(kExtensionNames); ++bit) {
    const test::ScratchDir folder;
    std::string source;
    for (const Row& row : kRows)
      source += row.extensions != 0 ? source_line(decode(row.match | (1 << 20 & ~row.mask))) : "\n";
    test::write_file(folder / "code.s", source);
    const std::string errors =
        test::run_program({"riscv64-unknown-elf-as",
                           fmt::format("-march=rv32i_{}", kExtensionNames[bit]), folder / "code.s",
                           "-o", folder / "code.o"})
            .err;
    for (std::size_t index = 0; index < kRowCount; ++index) {
      const Row& row = kRows[index];
      // Without an extension, binutils make these three of two shifts.
      if (row.extensions == 0 || row.name.find("ext.") != std::string::npos) continue;
      CAPTURE(kExtensionNames[bit], row.name);
      const bool assembles = errors.find(fmt::format("code.s:{}:", index + 1)) == std::string::npos;
      CHECK((decode(row.match | (1 << 20 & ~row.mask), static_cast<u8>(1 << bit)).index == index) ==
            assembles);
    }
  }
}

TEST_CASE("reserved compressed encodings are illegal") {
  // Zero, c.fld, c.addi16sp 0, c.lui 0, c.srli by 32, c.subw, c.lwsp to x0 and c.jr x0.
  for (const u32 half : {0x0000, 0x2000, 0x6101, 0x6081, 0x9001, 0x9c01, 0x4002, 0x8002}) {
    CHECK(decode(half).kind() == Kind::Illegal);
  }
}

TEST_CASE("an offloaded instruction has its third operand where CV-X-IF puts it") {
  CHECK(decode(0x2800'0543).rs3 == 5);   // Under MADD, in bits 31:27.
  CHECK(decode(0x2800'050b).rs3 == 10);  // Under custom-0, in the rd field.
  CHECK(disassemble(decode(0x00c5'850b), 0) == "tyrca.ring.low a0, a1, a2");
}

}  // namespace pqvp::core
