#include "models/common/errors.hpp"
#include "models/verification/dice.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"
#include "vp/config/platform_file.hpp"
#include "vp/config/values.hpp"
#include "vp/host/command_line.hpp"
#include "vp/loader/source_lines.hpp"
#include "vp/text/text.hpp"

namespace pqvp {
namespace {

using test::contains;

const SettingSpec kSize{"size", Unit::Bytes, 4096, 1, 1 << 30};
const SettingSpec kClock{"clock", Unit::Hertz, 1000, 1, 10'000'000'000};
const std::string kSample =
    "format = 1 # café\n[core]\nclock = \"50 MHz\"\n[ram]\nsize = 0x80000\n";

PlatformConfig read(const std::string& bytes) {
  PlatformConfig config;
  apply_platform_text(bytes, "p.toml", config);
  return config;
}

std::string damaged(std::string bytes, Dice& dice, std::size_t span) {
  for (int i = dice.between(1, 4); i > 0; --i) {
    bytes[dice.below(span)] = dice.one_in(2) ? static_cast<char>(dice.word()) : dice.pick(bytes);
  }
  return bytes;
}

}  // namespace

TEST_CASE("values are read as people write them") {
  for (const char* text : {"524288", "0x80000", "512KiB", " 512 kib ", "0.5 MiB", "524_288 B"}) {
    CHECK(parse_value(kSize, text).value == 524288);
    CHECK(parse_value(kSize, text).remark.empty());
  }
  for (const char* text : {"512 kB", "512K", "0.5MB"}) {
    CHECK(parse_value(kSize, text).value == 524288);
    CHECK_THAT(parse_value(kSize, text).remark, contains("1000s or 1024s"));
  }
  CHECK(parse_value(kClock, "1.1 GHz").value == 1'100'000'000);
  CHECK(parse_value(kClock, "1e8").value == 100'000'000);
  CHECK_THROWS_WITH(parse_value(kClock, "1,5 GHz"), contains("ambiguous"));
  for (const char* text : {"", "-1", "0", "1.5", "2 GiB", "5 MHz", "nan", "inf", "0x", "1e99999",
                           "0x10000000000000001"}) {
    CHECK_THROWS_AS(parse_value(kSize, text), InputError);
  }
}

TEST_CASE("every value reads back as it is shown") {
  Dice dice(2);
  for (int i = 0; i < 2000; ++i) {
    const SettingSpec& spec = i % 2 == 0 ? kSize : kClock;
    const u64 value =
        (1 + dice.below(1000)) * u64{dice.pick({1U, 1000U, 1024U, 1'000'000U, 1U << 20})};
    REQUIRE(parse_value(spec, format_value(spec, value)).value == value);
  }
}

TEST_CASE("a platform file reads the same however it was saved") {
  const auto with_line_ends = [](std::string_view end) {
    std::string text;
    for (const char letter : kSample) text += letter == '\n' ? end : std::string_view(&letter, 1);
    return text;
  };
  std::string windows = kSample;
  windows.replace(windows.find("é"), 2, "\xe9");
  std::string little = "\xff\xfe";
  std::string big = "\xfe\xff";
  for (const char letter : windows) {
    little += {letter, '\0'};
    big += {'\0', letter};
  }
  for (const std::string& bytes :
       {kSample, "\xef\xbb\xbf" + kSample, with_line_ends("\r\n"), with_line_ends("\r"),
        with_line_ends("\u00a0\n"), windows, little, big}) {
    CHECK(read(bytes).value("core", "clock") == 50'000'000);
    CHECK(read(bytes).value("ram", "size") == 512 * 1024);
  }
}

TEST_CASE("a block is there if its table is, unless it says otherwise") {
  CHECK_FALSE(read("").section("tyrca").enabled());
  CHECK(read("[tyrca]").section("tyrca").enabled());
  CHECK_FALSE(read("[tyrca]\nenabled = false").section("tyrca").enabled());
}

TEST_CASE("mistakes in a platform file name the line and the way out") {
  CHECK_THROWS_WITH(read("\n[cor]"), contains("p.toml:2") && contains("'core'"));
  CHECK_THROWS_WITH(read("size = 1"), contains("[ram]"));
  CHECK_THROWS_WITH(read("[ram]\nsize = 64 KiB"), contains("p.toml:2") && contains("quotes"));
  CHECK_THROWS_WITH(read("[ram]\nsize = [1]"), contains("single"));
  CHECK_THROWS_WITH(read("[[ram]]"), contains("[ram]"));
  CHECK_THROWS_WITH(read("format = 2"), contains("upgrade"));
  std::string deep;
  for (int i = 0; i < 100'000; ++i) deep += "a.";
  CHECK_THROWS_AS(read(deep + "a = 1"), InputError);
  CHECK_THROWS_AS(read("a = " + std::string(100'000, '[')), InputError);
}

TEST_CASE("a damaged platform file is read or refused, and nothing else") {
  Dice dice(3);
  int refused = 0;
  for (int i = 0; i < 3000; ++i) {
    try {
      read(damaged(kSample, dice, kSample.size()));
    } catch (const InputError& error) {
      REQUIRE_THAT(error.what(), contains("p.toml"));
      ++refused;
    }
  }
  CHECK((refused > 1000 && refused < 3000));
}

TEST_CASE("a damaged ELF file is read or refused, and nothing else") {
  const std::string whole = test::read_file(test::GuestProgram::assembly("nop").elf());
  const test::ScratchDir folder;
  Dice dice(4);
  int refused = 0;
  for (int i = 0; i < 3000; ++i) {
    try {
      test::write_file(folder / "f.elf", damaged(whole, dice, i % 2 == 0 ? 128 : whole.size()));
      const Firmware image({ImageFile{folder / "f.elf"}});
      for (const Segment& segment : image.segments()) REQUIRE(segment.bytes.size() <= segment.size);
      REQUIRE_FALSE(describe_location(image, 0x80000004).empty());
    } catch (const InputError& error) {
      REQUIRE_THAT(error.what(), contains("f.elf"));
      ++refused;
    }
  }
  CHECK((refused > 100 && refused < 3000));
}

TEST_CASE("any bytes become printable UTF-8") {
  CHECK(printable("a\tb é\xc2\x9b\xed\xa0\x80") == "a\\x09b é\\xc2\\x9b\\xed\\xa0\\x80");
  CHECK(printable("\x7f\u00a0\uffff\U0010ffff") == "\\x7f\u00a0\uffff\U0010ffff");
  // An overlong form, a code past U+10FFFF, and a character that is cut short.
  CHECK(printable("\xc0\xaf\xf4\x90\x80\x80\xe2\x82") == R"(\xc0\xaf\xf4\x90\x80\x80\xe2\x82)");
  Dice dice(5);
  for (int i = 0; i < 2000; ++i) {
    const std::string text = printable(damaged("é€😀 plain", dice, 9));
    REQUIRE_NOTHROW(nlohmann::json(text).dump());  // It throws on invalid UTF-8.
  }
}

TEST_CASE("arguments with spaces or quotes are quoted for the firmware") {
  CHECK(join_command_line({"kat", "a b", "", "c\"\\"}) == R"(kat "a b" "" "c\"\\")");
}

}  // namespace pqvp
