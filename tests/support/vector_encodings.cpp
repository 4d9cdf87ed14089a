#include "tests/support/vector_encodings.hpp"

#include <fmt/format.h>

#include <sstream>
#include <stdexcept>

#include "models/verification/dice.hpp"
#include "tests/support/guest_program.hpp"

namespace pqvp::test {
namespace {

using Word = std::uint32_t;

std::vector<Word> sweep() {
  Dice dice(1);
  std::vector<Word> words;
  const auto add = [&](Word top, Word vs2, Word vs1, Word funct3, Word opcode) {
    words.push_back(top << 25 | vs2 << 20 | vs1 << 15 | funct3 << 12 | dice.below(32) << 7 |
                    opcode);
  };
  for (Word top = 0; top < 128; ++top) {
    // Either source field may choose the instruction, or have to be zero.
    for (Word field = 0; field < 32; ++field) {
      for (Word funct3 = 0; funct3 < 8; ++funct3) {
        add(top, 0, field, funct3, 0x57);
        add(top, field, dice.below(32), funct3, 0x57);
      }
      for (const Word width : {0, 5, 6, 7}) {
        for (const Word opcode : {0x07, 0x27}) add(top, field, dice.below(32), width, opcode);
      }
    }
  }
  return words;
}

}  // namespace

bool VectorEncoding::is_zve32x() const {
  const bool is_float =
      (mnemonic.starts_with("vf") && mnemonic != "vfirst.m") || mnemonic.starts_with("vmf");
  const bool needs_64_bits = mnemonic.find("64") != std::string::npos || mnemonic.ends_with("vf8");
  return mnemonic.starts_with('v') && !is_float && !needs_64_bits;
}

std::vector<VectorEncoding> vector_encodings() {
  const ScratchDir folder;
  const std::vector<Word> words = sweep();
  std::string source;
  for (const Word word : words) source += fmt::format(".insn {:#x}\n", word);
  write_file(folder / "code.s", source);
  cross_compile({"-march=rv32iv", "-mabi=ilp32", "-c", folder / "code.s", "-o", folder / "code.o"});
  std::istringstream listing(run_program({"riscv64-unknown-elf-objdump", "-d", "-Mno-aliases",
                                          "--no-addresses", folder / "code.o"})
                                 .out);
  std::vector<VectorEncoding> encodings;
  for (std::string line; std::getline(listing, line);) {
    if (!line.starts_with('\t')) continue;
    VectorEncoding& encoding = encodings.emplace_back();
    std::istringstream(line) >> std::hex >> encoding.word >> encoding.mnemonic >> encoding.operands;
  }
  if (encodings.size() != words.size()) throw std::runtime_error("objdump left words out");
  return encodings;
}

}  // namespace pqvp::test
