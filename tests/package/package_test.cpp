// The two ways to get pqvp: its package, and a clone.
#include <cctype>

#include "tests/firmware/known_answers.hpp"
#include "tests/package/workspace.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test {
namespace {

namespace fs = std::filesystem;

// A short name such as /src may also be the end of an innocent path.
bool names_folder(const std::string& bytes, const std::string& folder) {
  for (std::size_t at = bytes.find(folder); at != std::string::npos;
       at = bytes.find(folder, at + 1)) {
    const auto before = static_cast<unsigned char>(at == 0 ? 0 : bytes[at - 1]);
    if (std::isalnum(before) == 0 && before != '.' && before != '}' && before != '~') return true;
  }
  return false;
}

void check_no_file_names(const std::string& folder, const fs::path& tree) {
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(tree)) {
    if (entry.is_regular_file() && names_folder(read_file(entry), folder)) {
      FAIL_CHECK(entry.path() << " names " << folder);
    }
  }
}

TEST_CASE_METHOD(Workspace, "The package runs the main job and builds firmware and a platform") {
  unpack_package();
  check_no_file_names(PQVP_SOURCE_DIR, prefix);
  check_no_file_names(PQVP_BUILD_DIR, prefix);
  check_main_job();
  check_firmware_example();
  check_platform_example();

  Words options = host_options();
  options.emplace_back("-DCMAKE_DISABLE_FIND_PACKAGE_asmjit=ON");
  const Outcome lacking = configure(scratch / "my own-platform", options);
  CHECK(lacking.status != 0);
  CHECK_THAT(lacking.err, contains("pqvp::models needs AsmJit"));
}

TEST_CASE_METHOD(Workspace,
                 "An installation has all the firmware and RTL, and rebuilds a fast image") {
  install();
  const fs::path source = PQVP_SOURCE_DIR;
  for (const char* folder : {"firmware", "rtl-cosim"}) {
    for (const fs::path& file : fs::recursive_directory_iterator(source / folder)) {
      if (folder != std::string("firmware") && file.extension() != ".sv") continue;
      CAPTURE(file);
      fs::path place = file.lexically_relative(source);
      if (folder != std::string("firmware")) {
        const fs::path part = file.parent_path().filename();
        place = "rtl" / (part == "cvxif" ? "" : part) / file.filename();
      }
      CHECK(fs::exists(prefix / "lib/pqvp" / place));
    }
  }

  succeed({PQVP_CMAKE, "-S", prefix / "lib/pqvp/firmware", "-B", scratch / "build", "-G",
           PQVP_CMAKE_GENERATOR, "--toolchain", prefix / "lib/pqvp/toolchain.cmake"});
  succeed({PQVP_CMAKE, "--build", scratch / "build", "--target", "hqc-128-software"});
  CHECK(sha256(succeed({program, "run", scratch / "build/images/hqc-128-software.elf"}).out) ==
        known_answers("hqc-128").at("record_sha256").get<std::string>());
}

// These two see only what is committed.
const std::string kUrl = "file://" PQVP_SOURCE_DIR;

TEST_CASE_METHOD(Workspace, "A clone runs the main job and builds firmware and a platform",
                 "[full]") {
  const fs::path clone = scratch / "clone";
  succeed({"git", "clone", kUrl, clone});
  succeed({PQVP_CMAKE, "--preset", "default", "-DPQVP_TESTS=OFF",
           define("CMAKE_CXX_COMPILER", PQVP_CXX),
           define("CMAKE_CXX_COMPILER_LAUNCHER", PQVP_CXX_LAUNCHER),
           define("PQVP_VERILATOR", PQVP_VERILATOR)},
          {.directory = clone});
  succeed({PQVP_CMAKE, "--build", clone / "build", "--parallel", "2", "--target", "pqvp",
           "rtl-tyrca", "image-hqc-128-tyrca-paper"});
  install(clone / "build");
  fs::remove_all(clone);
  check_no_file_names(clone, prefix);
  check_main_job();
  check_firmware_example();
  check_platform_example();
}

TEST_CASE_METHOD(Workspace, "A firmware project fetches the SDK by its git URL", "[full]") {
  const fs::path project = scratch / "fetching project";
  fs::copy(PQVP_SOURCE_DIR "/tests/package/fetching", project);
  fs::copy(PQVP_SOURCE_DIR "/examples/firmware/main.c", project);
  build(project, {define("URL", kUrl)});
  program = PQVP_PROGRAM;
  check_shake(project / "build/shake.elf");
}

}  // namespace
}  // namespace pqvp::test
