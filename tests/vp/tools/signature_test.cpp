#include <fmt/format.h>

#include "tests/vp/each_implementation.hpp"

namespace pqvp::test {
namespace {

// Stores 42 in the second word. It has run nothing if it has not printed.
GuestProgram signing(const std::string& data, const std::string& ending = "li a0, 0") {
  return GuestProgram::assembly(fmt::format(R"(
    li t0, 0x10000000; li t1, '!'; sb t1, 0(t0)
    la t0, words; li t1, 42; sw t1, 4(t0)
    {}
    .data
    .balign 4
    {})",
                                            ending, data));
}

const std::string kTwoWords = "words: begin_signature: .word 0x600df00d, 0; end_signature: .word 7";

TEST_CASE("A signature is what memory holds at the end, with any implementation") {
  const ScratchDir folder;
  const GuestProgram program = signing(kTwoWords);
  // On pqc, the store is still in the cache when the run ends.
  for (Options options : {Options{}, Options{"--platform", "bare"}, Options{"--rtl", "cache,core"},
                          Options{"--lockstep", "cache,core"}}) {
    CAPTURE(options);
    const Run without = program.run(options);
    options.insert(options.end(), {"--signature", folder / "sig"});
    CHECK(program.run(options).results() == without.results());
    CHECK(read_file(folder / "sig") == "600df00d\n0000002a\n");
    std::filesystem::remove(folder / "sig");
  }
}

TEST_CASE("A signature replaces an older file even after a fault, and may be empty") {
  const ScratchDir folder;
  write_file(folder / "sig", "old");
  CHECK(signing(kTwoWords, "unimp").run({"--signature", folder / "sig"}).status == 123);
  CHECK(read_file(folder / "sig") == "600df00d\n0000002a\n");
  const GuestProgram empty = signing("words: .word 0, 0; begin_signature: end_signature:");
  CHECK(empty.run({"--signature", folder / "sig"}).status == 0);
  CHECK(read_file(folder / "sig").empty());
}

TEST_CASE("A signature with bad bounds or a bad file is refused before the run") {
  const ScratchDir folder;
  const auto refusal = [&](const GuestProgram& program, const std::string& file) {
    const Run run = program.run({"--signature", file});
    CHECK(run.status == 125);
    CHECK(run.out.empty());
    CHECK(!std::filesystem::exists(folder / "sig"));
    return run.err;
  };
  const std::pair<std::string, std::string> cases[] = {
      {"end_signature:", "has no symbol begin_signature"},
      {"begin_signature:", "has no symbol end_signature"},
      {"end_signature: .word 0; begin_signature:", "comes before it"},
      {"begin_signature: .half 0; end_signature:", "not whole words"},
      {"begin_signature: .set end_signature, begin_signature + 0x10000000",
       "no memory has 0x88000000"}};
  for (const auto& [labels, message] : cases) {
    CHECK_THAT(refusal(signing("words: .word 0, 0\n" + labels), folder / "sig"), contains(message));
  }
  const GuestProgram good = signing(kTwoWords);
  CHECK_THAT(refusal(good, good.elf()), contains("overwrite an input"));
  CHECK_THAT(refusal(good, folder / "missing/sig"), contains("cannot write"));
}

}  // namespace
}  // namespace pqvp::test
