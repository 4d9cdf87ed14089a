#include <fmt/format.h>

#include <map>

#include "models/common/errors.hpp"
#include "models/verification/dice.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"
#include "vp/loader/hex_image.hpp"
#include "vp/text/text.hpp"

namespace pqvp::test {
namespace {

using Contents = std::map<u32, std::string>;

const std::string kEndRecord = ":00000001FF\n";

std::string record(u32 type, u32 offset, const std::string& hex) {
  const std::string fields = fmt::format("{:02X}{:04X}{:02X}{}", hex.size() / 2, offset, type, hex);
  u8 checksum = 0;
  for (const char byte : from_hex(fields)) checksum -= static_cast<u8>(byte);
  return fmt::format(":{}{:02X}\n", fields, checksum);
}

Contents contents_of(const std::string& text) {
  const HexImage image(text, "f.hex");
  Contents contents;
  for (const Segment& segment : image.segments()) {
    CHECK(segment.size == segment.bytes.size());
    contents[segment.address] = to_hex(segment.bytes);
  }
  return contents;
}

std::string random_bytes(Dice& dice, std::size_t size) {
  std::string bytes(size, '\0');
  for (char& byte : bytes) byte = static_cast<char>(dice.word());
  return bytes;
}

}  // namespace

TEST_CASE("Intel HEX from objcopy gives back the bytes, the address and the entry point") {
  const ScratchDir folder;
  Dice dice(1);
  for (int i = 0; i < 24; ++i) {
    // Below 1 MiB objcopy writes segment records, and above it linear ones.
    const u32 address = dice.pick({0x100U, 0xff00U, 0xfff00U, 0x2000fff0U}) + dice.below(256);
    const std::string bytes = random_bytes(dice, dice.between(1, i % 4 == 0 ? 140'000 : 600));
    const u32 start = dice.below(bytes.size());
    write_file(folder / "in.bin", bytes);
    REQUIRE(run_program({"riscv64-unknown-elf-objcopy", "-Ibinary", "-Oihex",
                         fmt::format("--change-section-address=.data={}", address),
                         fmt::format("--set-start={}", address + start), folder / "in.bin",
                         folder / "out.hex"})
                .status == 0);
    const std::string text = read_file(folder / "out.hex");
    CAPTURE(i, address);
    CHECK(HexImage::recognises(text));
    CHECK((contents_of(text) == Contents{{address, to_hex(bytes)}}));
    CHECK(HexImage(text, "f.hex").entry() == address + start);
  }
}

TEST_CASE("Intel HEX addresses wrap round within a segment, and otherwise at 4 GiB") {
  const std::string across = record(0, 0xfffe, "01020304") + kEndRecord;
  CHECK(contents_of(across) == Contents{{0xfffe, "01020304"}});
  CHECK(contents_of(record(2, 0, "1234") + across) ==
        Contents{{0x12340, "0304"}, {0x2233e, "0102"}});
  CHECK(contents_of(record(2, 0, "1234") + record(4, 0, "8000") + across) ==
        Contents{{0x8000fffe, "01020304"}});
  CHECK(contents_of(record(4, 0, "FFFF") + across) == Contents{{0, "0304"}, {0xfffffffe, "0102"}});
}

TEST_CASE("Intel HEX starts at its start record, or else at its lowest address") {
  const std::string data = record(0, 0x30, "01") + record(0, 0x20, "02") + kEndRecord;
  CHECK(HexImage(data, "f.hex").entry() == 0x20);
  CHECK(HexImage(record(3, 0, "12340006") + data, "f.hex").entry() == 0x12346);
  CHECK(HexImage(record(5, 0, "80000004") + data, "f.hex").entry() == 0x80000004);
}

TEST_CASE("Intel HEX reads the same however it was saved") {
  const std::string data = ":02001000ABCD76";
  const std::string end = ":00000001FF";
  std::string wide = "\xff\xfe";
  const std::string dos = data + "\r\n" + end;
  for (const char letter : dos) wide += {letter, '\0'};
  const std::vector<std::string> texts = {data + "\n" + end,
                                          dos + "\r\n\x1a",
                                          data + "\r" + end + "\x1a\x1a",
                                          "\n \n" + data + " \t\n\n" + end + "\n\n",
                                          lower_case(data + "\n" + end),
                                          "\xef\xbb\xbf" + data + "\n" + end,
                                          data + "\n:0000000000\n" + end,
                                          wide};
  for (const std::string& text : texts) {
    CAPTURE(printable(text));
    CHECK(HexImage::recognises(text));
    CHECK(contents_of(text) == Contents{{0x10, "abcd"}});
  }
  CHECK_FALSE(HexImage::recognises(":\x85\x82\x80"));  // mv a0, a4; ret
}

TEST_CASE("Intel HEX records may come in any order, and may repeat each other") {
  Dice dice(2);
  for (int i = 0; i < 300; ++i) {
    const std::string memory = random_bytes(dice, 600);
    std::vector<bool> is_loaded(memory.size() + 1);
    std::string text;
    for (int count = dice.between(1, 12); count > 0; --count) {
      const u32 size = dice.between(1, dice.one_in(4) ? 255 : 32);
      const u32 offset = dice.below(memory.size() - size + 1);
      text += record(0, offset, to_hex(memory.substr(offset, size)));
      std::fill_n(is_loaded.begin() + offset, size, true);
    }
    Contents expected;
    for (u32 address = 0, first = 0; address < memory.size(); ++address) {
      if (is_loaded[address]) expected[first] += to_hex(memory.substr(address, 1));
      if (!is_loaded[address]) first = address + 1;
    }
    REQUIRE(contents_of(text + kEndRecord) == expected);
  }
}

TEST_CASE("a mistake in Intel HEX is refused with its line and cause") {
  const std::string first = record(0, 0x10, "ABCD");
  const std::pair<std::string, std::string> cases[] = {
      {":02002000ABCD67\n", "2: the checksum is 67, but the record's bytes give 66"},
      {":03002000ABCD65\n", "2: the record has 14 digits, but its length calls for 16"},
      {":02002000ABCD6\n", "2: the record has 13 digits"},
      {":\n", "2: the record has 0 digits"},
      {":02002000ABGD66\n", "2: 'G' is not a hexadecimal digit"},
      {"\n02002000ABCD66\n", "3: an Intel HEX record starts with ':', not '0'"},
      {record(6, 0, ""), "2: the record has type 06"},
      {record(4, 0, "80"), "2: a record of type 04 must have the length 02, not 01"},
      {record(0, 0x0f, "00ABCE"), "2: line 1 has put another byte at 0x00000011"},
      {record(5, 0, "00000010") + record(3, 0, "00000012"), "3: an earlier record starts"},
      {kEndRecord + first, "3: the file goes on after its end record"}};
  for (const auto& [lines, message] : cases) {
    CHECK_THROWS_WITH(HexImage(fmt::format("{}{}{}", first, lines, kEndRecord), "f.hex"),
                      contains("f.hex:" + message));
  }
  CHECK_THROWS_WITH(HexImage(first + first, "f.hex"), contains("f.hex:2: the end record"));
  CHECK_THROWS_WITH(HexImage(kEndRecord, "f.hex"), contains("f.hex:1: the file ends before"));
}

TEST_CASE("any one wrong character in Intel HEX is refused with its line") {
  Dice dice(3);
  const std::string whole = record(4, 0, "8000") + record(0, 0, to_hex(random_bytes(dice, 16))) +
                            record(0, 16, "00FF") + record(5, 0, "80000000") + kEndRecord;
  for (int i = 0; i < 3000; ++i) {
    std::string text = whole;
    const std::size_t at = dice.below(text.size());
    text[at] = dice.one_in(2) ? static_cast<char>(dice.word()) : dice.pick(whole);
    if (whole[at] == '\n' || lower_case(text) == lower_case(whole)) continue;
    const auto line = std::count(whole.begin(), whole.begin() + static_cast<int>(at), '\n') + 1;
    // In place of a colon, these move the mistake to the next line, or end the text.
    const bool shifts = whole[at] == ':' && std::string("\r\n\x1a").find(text[at]) < 3;
    CAPTURE(printable(text));
    REQUIRE_THROWS_WITH(HexImage(text, "f.hex"),
                        contains(shifts ? "f.hex:" : fmt::format("f.hex:{}: ", line)));
  }
}

}  // namespace pqvp::test
