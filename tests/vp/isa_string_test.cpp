#include "vp/config/isa_string.hpp"

#include <fmt/format.h>

#include <cctype>

#include "models/common/errors.hpp"
#include "models/verification/dice.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"
#include "vp/loader/elf_image.hpp"

namespace pqvp {
namespace {

std::string respelled(const std::string& isa) { return format_isa(parse_isa(isa)); }

// The names in any order and case, with and without versions and underscores.
std::string scrambled_isa(std::vector<std::string> names, Dice& dice) {
  const auto version = [&dice] { return dice.pick({"", "", "2", "1p0", "12p34"}); };
  std::string text = fmt::format("rv32i{}", version());
  for (bool is_open = false; !names.empty();) {
    const auto name = names.begin() + dice.below(names.size());
    text += fmt::format("{}{}{}", is_open || dice.one_in(2) ? "_" : "", *name, version());
    is_open = name->size() > 1;
    names.erase(name);
  }
  for (char& letter : text)
    letter = dice.one_in(4) ? static_cast<char>(std::toupper(letter)) : letter;
  return text;
}

}  // namespace

TEST_CASE("an ISA string means the same in any spelling") {
  Dice dice(1);
  for (int round = 0; round < 2000; ++round) {
    std::vector<std::string> names;
    std::string usual = "rv32i";
    for (const std::string name : {"m", "a", "c", "zba", "zbb", "zbc", "zbs", "zbkb", "zve32x"}) {
      if (dice.one_in(2)) continue;
      usual += (name.size() > 1 ? "_" : "") + name;
      names.push_back(name);
    }
    for (const char* idle : {"zicsr", "zifencei", "zicntr", "zihintpause"}) {
      if (dice.one_in(3)) names.emplace_back(idle);
    }
    const std::string text = scrambled_isa(names, dice);
    CAPTURE(text);
    REQUIRE(respelled(text) == usual);
  }
}

TEST_CASE("umbrellas and their parts are the same ISA") {
  CHECK(parse_isa("rv32imac").as_setting() == 0);
  CHECK(respelled("rv32imacb") == "rv32imac_zba_zbb_zbs");
  CHECK(respelled("rv32i_zca_zalrsc_zaamo") == "rv32iac");
  CHECK(respelled("rv32i2p1_m2p0_a2p1_c2p0_zmmul1p0_zaamo1p0_zalrsc1p0_zca1p0") == "rv32imac");
  CHECK(respelled("rv32ic_zalrsc_zmmul") == "rv32ic_zmmul_zalrsc");
  CHECK(respelled("rv32i_zbkc_zbc") == "rv32i_zbc");
  CHECK(respelled("rv32i_zve32x1p0_zvl128b1p0_zvl32b1p0_zvl64b1p0") == "rv32i_zve32x_zvl128b");
}

TEST_CASE("what GCC records in an image is the ISA that it was given") {
  for (const std::string isa : {"rv32i", "rv32imc_zbb", "rv32iac_zbc_zbkb_zve32x_zvl256b"}) {
    const test::GuestProgram program = test::GuestProgram::assembly("", isa);
    const ElfImage image(test::read_file(program.elf()), "program.elf");
    CHECK(image.architecture() != isa);
    CHECK(respelled(image.architecture()) == isa);
  }
}

TEST_CASE("an ISA that the core cannot have is refused with the reason") {
  for (const auto& [isa, reason] : {std::pair{"rv32gc", "'g' stands for imafd"},
                                    {"rv32imafc", "'f' needs an FPU"},
                                    {"rv32i2p1_d2p2", "'d' needs an FPU"},
                                    {"rv64imac", "32 bits"},
                                    {"rv32emc", "32 registers"},
                                    {"rv32imacv", "write _zve32x"},
                                    {"rv32imac_zve64x", "write _zve32x"},
                                    {"rv32imacu", "core.user_mode"},
                                    {"rv32i_zbkc", "add _zbc"},
                                    {"rv32i_xmine1p0", "'xmine' is a custom extension"},
                                    {"rv32i_zvl100b", "'zvl100b' is not an extension"},
                                    {"rv32i2p", "'p' is not an extension"},
                                    {"rv32mac", "must start with rv32i"},
                                    {"", "must start with rv32i"}}) {
    CHECK_THROWS_WITH(parse_isa(isa), test::contains(reason));
  }
}

TEST_CASE("a damaged ISA string is refused, or read as one that can be written back") {
  Dice dice(2);
  int accepted = 0;
  for (int round = 0; round < 5000; ++round) {
    std::string text = scrambled_isa({"m", "c", "zbb", "zaamo", "zvl64b"}, dice);
    text[dice.below(text.size())] =
        dice.one_in(4) ? static_cast<char>(dice.word()) : dice.pick(text);
    if (dice.one_in(2)) text.resize(dice.below(text.size()));
    CAPTURE(text);
    std::optional<Isa> isa;
    try {
      isa = parse_isa(text);
    } catch (const InputError&) {
      continue;
    }
    ++accepted;
    REQUIRE(parse_isa(format_isa(*isa)) == *isa);
  }
  CHECK(accepted > 100);
}

}  // namespace pqvp
