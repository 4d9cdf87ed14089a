// Follows guides of the manual. A block whose fence names a file is written to that file, and a
// console block is run.
#include <netinet/in.h>
#include <unistd.h>

#include <regex>
#include <sstream>

#include "tests/package/workspace.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"

namespace pqvp::test {
namespace {

namespace fs = std::filesystem;

struct Block {
  std::string language;
  std::string file;
  std::string text;
};

std::vector<Block> fenced_blocks(const std::string& page) {
  std::vector<Block> blocks;
  bool inside = false;
  std::istringstream lines(page);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("```")) {
      inside = !inside;
      if (!inside) continue;
      Block& block = blocks.emplace_back();
      std::istringstream(line.substr(3)) >> block.language >> block.file;
    } else if (inside) {
      blocks.back().text += line + "\n";
    }
  }
  return blocks;
}

struct Step {
  std::string command;
  Words quotes;  // Pieces of its output, in order.
};

std::vector<Step> steps_of(const Block& console) {
  std::vector<Step> steps;
  std::istringstream lines(console.text);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("$ ")) {
      steps.push_back({line.substr(2)});
    } else {
      REQUIRE(!steps.empty());
      const bool is_cut = line.ends_with("...");
      steps.back().quotes.push_back(is_cut ? line.substr(0, line.size() - 3) : line + "\n");
    }
  }
  return steps;
}

// Another program may have the tutorial's.
int free_port() {
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  auto* const generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  const int probe = socket(AF_INET, SOCK_STREAM, 0);
  REQUIRE(bind(probe, generic, size) == 0);
  REQUIRE(getsockname(probe, generic, &size) == 0);
  close(probe);
  return ntohs(address.sin_port);
}

class Reader : public Workspace {
 public:
  Reader() {
    install();
    fs::create_directory_symlink(prefix, scratch / "pqvp");
    fs::create_directory(folder);
  }

  void take(const Step& step) const {
    const std::string home = scratch.path().string();
    const std::string script = "exec 2>&1; PATH=~/pqvp/bin:$PATH; " + step.command;
    const Outcome outcome = run_program(
        {"env", "HOME=" + home, "PQVP_CACHE_DIR=" + home + "/cache", "bash", "-c", script},
        {.directory = folder});
    INFO("$ " << step.command << "\n" << outcome.out);
    if (step.quotes.empty()) REQUIRE(outcome.status == 0);
    std::size_t at = 0;
    for (const std::string& quote : step.quotes) {
      CAPTURE(quote);
      at = outcome.out.find(quote, at);
      REQUIRE(at != std::string::npos);
      at += quote.size();
    }
  }

  void follow(const std::string& guide, bool checks_figures) const {
    const std::string text = read_file(PQVP_SOURCE_DIR "/docs/guide/" + guide);
    const std::string page =
        std::regex_replace(text, std::regex("3333"), std::to_string(free_port()));
    for (const Block& block : fenced_blocks(page)) {
      if (!block.file.empty()) write_file(folder / block.file, block.text);
      if (block.language != "console") continue;
      for (Step& step : steps_of(block)) {
        for (std::string& quote : step.quotes) {
          if (!checks_figures && std::regex_search(quote, std::regex("[0-9]( cycles|%)")))
            quote.clear();
        }
        take(step);
      }
    }
  }

  fs::path folder = scratch / "my project";
};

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
  for (const Block& block : fenced_blocks(read_file(PQVP_SOURCE_DIR "/docs/guide/own-block.md"))) {
    if (block.language != "console") CHECK_THAT(scaffolds, contains(block.text));
  }
}

}  // namespace
}  // namespace pqvp::test
