// The two small formats that building from sources reads.
#include "models/verification/dice.hpp"
#include "tests/support/catch.hpp"
#include "vp/build/build_cache.hpp"
#include "vp/build/file_list.hpp"

namespace pqvp {

TEST_CASE("the names in a compiler's rule are read back, whatever letters they have") {
  Dice dice(1);
  for (int round = 0; round < 500; ++round) {
    std::string rule = "my\\ object:";
    Paths names(dice.below(4));
    for (std::filesystem::path& name : names) {
      rule += dice.one_in(3) ? " \\\n " : " ";
      for (int letters = dice.between(1, 6); letters > 0; --letters) {
        const char letter = dice.pick(std::string_view("a/. #$:;\xc3"));
        name += letter;
        rule += letter == ' ' || letter == '#' ? "\\" : letter == '$' ? "$" : "";
        rule += letter;
      }
    }
    CAPTURE(rule);
    REQUIRE(prerequisites_in(rule + "\n") == names);
  }
}

TEST_CASE("a file list gives its top, state, files and variables, but not those in comments") {
  const FileList list(
      "// state: a.b c\r\n# $ONE\r\n/* --top x $TWO */ --top-module mine // $THREE\r\n"
      "\"${PATH}/a//b.sv\" -y $(PQVP_UNSET_VARIABLE)\r\n// state: d");
  CHECK(list.top == "mine");
  CHECK(list.state == std::vector<std::string>{"a.b", "c", "d"});
  CHECK(list.file_names.contains("b.sv"));
  CHECK(list.variables.size() == 2);
  CHECK(list.variables.at("PATH") == std::getenv("PATH"));
  CHECK_FALSE(list.variables.at("PQVP_UNSET_VARIABLE"));
}

TEST_CASE("noise in a comment of a file list changes nothing, and noise after it never throws") {
  Dice dice(2);
  for (int round = 0; round < 2000; ++round) {
    std::string noise;
    for (std::uint32_t letters = dice.below(8); letters > 0; --letters) {
      noise += dice.pick(std::string_view("/*#${( \"a\xff"));
    }
    CAPTURE(noise);
    const FileList commented("// " + noise + "\na.sv");
    REQUIRE(commented.file_names == std::set<std::string>{"a.sv"});
    REQUIRE(FileList("a.sv " + noise).file_names.contains("a.sv"));
  }
}

}  // namespace pqvp
