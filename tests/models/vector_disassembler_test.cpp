#include <fmt/format.h>

#include "models/vector/isa.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"
#include "tests/support/vector_encodings.hpp"

namespace pqvp::vector {

TEST_CASE("vector encodings read as GNU objdump reads them, and only those of Zve32x are known") {
  for (const test::VectorEncoding& encoding : test::vector_encodings()) {
    const std::string theirs =
        encoding.is_zve32x() ? encoding.mnemonic + " " + encoding.operands : "unknown";
    std::string ours = disassemble(encoding.word).value_or("unknown");
    for (std::size_t at = 0; (at = ours.find(", ", at)) != std::string::npos;) ours.erase(++at, 1);
    if (ours != theirs) FAIL(fmt::format("{:08x} is {}, not {}", encoding.word, theirs, ours));
  }
  SUCCEED();
}

TEST_CASE("the text of an access to a vector CSR assembles back to its encoding") {
  std::vector<u32> words;
  std::string source;
  for (const u32 csr : {0x008, 0x009, 0x00a, 0x00f, 0xc20, 0xc21, 0xc22}) {
    for (const u32 funct3 : {1, 2, 3, 5, 6, 7}) {
      const auto field = static_cast<u32>(words.size() % 32);
      words.push_back(csr << 20 | field << 15 | funct3 << 12 | (31 - field) << 7 | 0x73);
      source += disassemble(words.back()).value_or("unknown") + "\n";
    }
  }
  CHECK(test::assemble(source, "rv32i_zve32x") ==
        std::string(reinterpret_cast<const char*>(words.data()), 4 * words.size()));
}

}  // namespace pqvp::vector
