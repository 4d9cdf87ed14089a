#include <optional>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/catch.hpp"

extern "C" {
#include "firmware/sdk/command_line.h"
}

namespace {

using Words = std::vector<std::string>;

// The buffers have no room to spare, so that the sanitizer sees any overrun.
std::optional<Words> split(const std::string& text) {
  std::vector<char> line(text.c_str(), text.c_str() + text.size() + 1);
  std::vector<char*> argv(PQVP_ARGV_ENTRIES(line.size()));
  const int argc = pqvp_split_command_line(line.data(), argv.data());
  if (argc < 0) return std::nullopt;
  REQUIRE(argv.at(argc) == nullptr);
  return Words(argv.begin(), argv.begin() + argc);
}

// Quotes a word the way pqvp does when it builds the command line.
std::string quote(const std::string& word) {
  if (!word.empty() && word.find_first_of(" \"") == std::string::npos) return word;
  std::string quoted = "\"";
  for (const char c : word) {
    if (c == '"' || c == '\\') quoted += '\\';
    quoted += c;
  }
  return quoted + '"';
}

std::string random_text(std::mt19937& random, std::size_t longest) {
  constexpr std::string_view kAlphabet = "ab  \"\"\\'\t\xe9";
  std::string text(random() % (longest + 1), '\0');
  for (char& c : text) c = kAlphabet[random() % kAlphabet.size()];
  return text;
}

}  // namespace

TEST_CASE("the firmware's command line splits at spaces outside quotes") {
  CHECK(split("") == Words{"firmware"});
  CHECK(split("  kat   --count 1 ") == Words{"firmware", "kat", "--count", "1"});
  CHECK(split("a b c d") == Words{"firmware", "a", "b", "c", "d"});
  CHECK(split(R"("my key" "" "a\"b\\" c\d)") == Words{"firmware", "my key", "", "a\"b\\", "c\\d"});
}

TEST_CASE("only a leading ELF path is the firmware's name") {
  CHECK(split("build/a.elf") == Words{"build/a.elf"});
  CHECK(split("a.elf kat") == Words{"a.elf", "kat"});
  CHECK(split("kat a.elf") == Words{"firmware", "kat", "a.elf"});
  CHECK(split("\"a.elf b\"") == Words{"firmware", "a.elf b"});
  CHECK(split("elf") == Words{"firmware", "elf"});
}

TEST_CASE("broken quoting in the firmware's command line is refused") {
  for (const char* line : {"\"", "a \"b", "\"a\\", R"("a\")", "\"a\"b"}) {
    CAPTURE(line);
    CHECK_FALSE(split(line).has_value());
  }
}

TEST_CASE("random arguments survive quoting and splitting") {
  std::mt19937 random(5);
  for (int trial = 0; trial < 5000; ++trial) {
    Words words = {"firmware"};
    std::string line;
    for (auto left = random() % 6; left > 0; --left) {
      words.push_back(random_text(random, 6));
      line += quote(words.back()) + (left > 1 ? " " : "");
    }
    CAPTURE(line);
    REQUIRE(split(line) == words);
  }
}

TEST_CASE("a random command line is refused only for its quotes") {
  std::mt19937 random(6);
  for (int trial = 0; trial < 5000; ++trial) {
    const std::string line = random_text(random, 20);
    CAPTURE(line);
    REQUIRE((split(line).has_value() || line.find('"') != std::string::npos));
  }
}
