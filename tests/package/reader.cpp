#include "tests/package/reader.hpp"

#include <netinet/in.h>
#include <unistd.h>

#include <regex>
#include <sstream>

#include "tests/support/catch.hpp"

namespace pqvp::test {

namespace fs = std::filesystem;

namespace {

std::vector<Reader::Step> steps_of(const FencedBlock& console) {
  std::vector<Reader::Step> steps;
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

}  // namespace

std::vector<FencedBlock> fenced_blocks(const std::string& page) {
  std::vector<FencedBlock> blocks;
  bool inside = false;
  std::istringstream lines(page);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("```")) {
      inside = !inside;
      if (!inside) continue;
      FencedBlock& block = blocks.emplace_back();
      std::istringstream(line.substr(3)) >> block.language >> block.file;
    } else if (inside) {
      blocks.back().text += line + "\n";
    }
  }
  return blocks;
}

Reader::Reader() {
  install();
  fs::create_directory_symlink(prefix, scratch / "pqvp");
  fs::create_directory(folder);
}

void Reader::take(const Step& step) const {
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

void Reader::follow(const std::string& guide, bool checks_figures) const {
  const std::string text = read_file(PQVP_SOURCE_DIR "/docs/guide/" + guide);
  const std::string page =
      std::regex_replace(text, std::regex("3333"), std::to_string(free_port()));
  for (const FencedBlock& block : fenced_blocks(page)) {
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

}  // namespace pqvp::test
