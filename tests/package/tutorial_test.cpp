// Follows guides of the manual.
#include "tests/package/reader.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"

namespace pqvp::test {
namespace {

namespace fs = std::filesystem;

TEST_CASE_METHOD(Reader, "The tutorial's commands print what it quotes") {
  follow("tutorial.md", false);
  CHECK(fs::exists(folder / "flame.svg"));
  CHECK(fs::exists(folder / "build/square-tyrca.elf"));
}

TEST_CASE_METHOD(Reader, "The tutorial's cycle counts are right") {
  if (!skips_for_compiler()) follow("tutorial.md", true);
}

TEST_CASE_METHOD(Reader, "The guide to building for a chip works, with CMake and with make") {
  follow("own-chip.md", false);

  // Both ways notice that a base has changed, and otherwise build nothing.
  take({"make --question"});
  take({"sed -i 's/0x40001000/0x40005000/' chip.toml"});
  take({"cmake --build build && pqvp run build/app-small.elf --platform small.toml",
        {"UART at 0x40005000"}});
  take({"make && pqvp run app.hex --platform chip.toml", {"UART at 0x40005000"}});
}

TEST_CASE_METHOD(Reader, "The guide to the KEM libraries works, with CMake and with make") {
  follow("kem.md", false);
  take({"make --question"});
  take({"make PQVP_KEMS=hqc-128-tyrka", {"There is no library hqc-128-tyrka"}});
}

TEST_CASE_METHOD(Reader, "The guide to McEliece's key in pieces works", "[full]") {
  follow("mceliece-in-pieces.md", false);
}

TEST_CASE_METHOD(Reader, "The guide to adding your own block works, and quotes the scaffolds") {
  follow("own-block.md", false);
  CHECK(fs::file_size(folder / "bug.fst") > 0);

  const std::string scaffolds = read_file(folder / "mulmod/mulmod.cpp") +
                                read_file(folder / "mulmod/platform.toml") +
                                read_file(folder / "mulbus/platform.toml");
  for (const FencedBlock& block :
       fenced_blocks(read_file(PQVP_SOURCE_DIR "/docs/guide/own-block.md"))) {
    if (block.language != "console") CHECK_THAT(scaffolds, contains(block.text));
  }
}

}  // namespace
}  // namespace pqvp::test
