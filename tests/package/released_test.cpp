// What was written against a release, or stored by one, still works. tests/released/ has the files.
#include <regex>
#include <sstream>

#include "tests/package/workspace.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"

namespace pqvp::test {
namespace {

namespace fs = std::filesystem;

fs::path each_release() {
  std::vector<fs::path> folders;
  for (const auto& entry : fs::directory_iterator(PQVP_SOURCE_DIR "/tests/released")) {
    if (entry.is_directory()) folders.push_back(entry);
  }
  REQUIRE(!folders.empty());
  return GENERATE_COPY(from_range(folders));
}

Words lines_of(const fs::path& file) {
  Words lines;
  std::istringstream text(read_file(file));
  for (std::string line; std::getline(text, line);) lines.push_back(line);
  REQUIRE(!lines.empty());
  return lines;
}

// Each line of the file must be a whole word or line of what pqvp prints.
void check_all_shown(const fs::path& file, const Words& command) {
  const std::string shown = run_pqvp(command).out;
  for (const std::string& line : lines_of(file)) {
    CAPTURE(line);
    CHECK((shown.find(" " + line + " ") != std::string::npos ||
           shown.find(" " + line + "\n") != std::string::npos));
  }
}

TEST_CASE("Released settings, options, images and platforms are all there") {
  const fs::path release = each_release();
  check_all_shown(release / "settings.txt", {"describe"});
  check_all_shown(release / "options.txt", {"run", "--help"});
  check_all_shown(release / "names.txt", {"list"});
}

TEST_CASE("A released run gives every field of its stats again, from the same platform file") {
  const fs::path release = each_release();
  const auto released = nlohmann::json::parse(read_file(release / "stats.json"));
  const ScratchDir folder;
  fs::copy(release / "platform.toml", folder.path());
  Words command = released.at("command");
  command.front() = PQVP_PROGRAM;
  succeed(command, {.directory = folder.path()});

  const nlohmann::json fields = nlohmann::json::parse(read_file(folder / "stats.json")).flatten();
  const nlohmann::json released_fields = released.flatten();
  // Each of the three operations now wipes TYRCA, with 50 Keccak writes and two ring instructions.
  const nlohmann::json wiping = {{"/blocks/tyrca/counters/keccak_instructions", 3 * 50},
                                 {"/blocks/tyrca/counters/ring_instructions", 3 * 2},
                                 {"/blocks/tyrca/counters/busy_cycles", 3 * 52}};
  for (const auto& [path, value] : released_fields.items()) {
    CAPTURE(path);
    REQUIRE(fields.contains(path));
    CHECK(fields.at(path).type() == value.type());
    // The rest depends on the compiler of the image, or on the host.
    const bool is_fixed = path == "/format" || path == "/stop" || path.starts_with("/settings/") ||
                          path.ends_with("/calls") || path.starts_with("/blocks/tyrca/");
    if (wiping.contains(path)) {
      CHECK(fields.at(path).get<int>() == value.get<int>() + wiping.at(path).get<int>());
    } else if (is_fixed) {
      CHECK(fields.at(path) == value);
    }
  }
}

TEST_CASE_METHOD(Workspace, "A released project builds against an installation, and runs") {
  const fs::path release = each_release();
  install();
  const fs::path project = scratch / "project";
  fs::copy(release / "project", project);

  // One of its programs also includes every header, except for the insides of the engines.
  const std::regex insides("core/(translator/.*|engine_access|interpreter|superblock|trail).hpp");
  std::string program_text = read_file(project / "models.cpp");
  for (const std::string& header : lines_of(release / "headers.txt")) {
    CAPTURE(header);
    const bool is_promised = !std::regex_search(header, insides);
    CHECK(fs::exists(prefix / "lib/pqvp" / header) == is_promised);
    if (is_promised && header.starts_with("include/")) {
      program_text += "#include \"" + header.substr(header.find('/') + 1) + "\"\n";
    }
  }
  write_file(project / "models.cpp", program_text);

  build(project, {"--toolchain", prefix / "lib/pqvp/toolchain.cmake"});
  const std::string firmware = scratch / "sdk.elf";
  fs::rename(project / "build/sdk.elf", firmware);
  CHECK(run_program({program, "run", firmware}).status == 3);

  fs::remove_all(project / "build");
  Words options = host_options();
  options.push_back(define("PQVP_VERILATOR", PQVP_VERILATOR));
  build(project, options);
  // 16 bytes in a vector register, and the carry-less product of 3 and 7.
  CHECK_THAT(succeed({project / "build/models"}).out, contains("320 16 1191\n"));
  // These two are what the release's own library printed.
  CHECK_THAT(succeed({project / "build/own_blocks"}).out,
             contains("4716 809 101 1 71 word 1 of v1\n2216 809 101 1 71 word 1 of v1\n"));
  CHECK_THAT(succeed({project / "build/platform"}).out,
             contains("Sorted 1024 words in 8474 cycles"));
  const Words with_plugin = {program, "run", firmware, "--rtl", "core=build/libplugin.so"};
  CHECK(run_program(with_plugin, {.directory = project}).status == 42);
}

}  // namespace
}  // namespace pqvp::test
