// The tuned back ends with each compiler and optimisation level that a library's user may choose.

#include <filesystem>
#include <firmware_lists.hpp>

#include "tests/firmware/image.hpp"
#include "tests/firmware/known_answers.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test {
namespace {

void succeed(const Words& command) {
  const Outcome outcome = run_program(command);
  INFO(outcome.out << outcome.err);
  REQUIRE(outcome.status == 0);
}

void check_library(const ScratchDir& folder, const std::string& library) {
  const auto run = [&](Words options, const Words& arguments) {
    options.insert(options.begin(), {"run", folder / ("images/" + library + ".elf"), "--set",
                                     "core.isa=rv32imac_zbb_zbc_zbkb"});
    options.push_back("--");
    options.insert(options.end(), arguments.begin(), arguments.end());
    Outcome outcome = run_pqvp(options, {.directory = folder.path()});
    CAPTURE(library, outcome.err);
    CHECK(outcome.status == 0);
    return outcome.out;
  };
  const std::string image = library.substr(0, library.find("-small"));
  const std::string text = run(leak_and_wiping_checks(), {});
  REQUIRE(sha256(text) ==
          known_answers(Image(image).scheme()).at("record_sha256").get<std::string>());

  Record record = parse_record(text);
  flip_bit(record.ciphertext, 0);
  write_file(folder / "sk", record.secret_key);
  write_file(folder / "ct", record.ciphertext);
  run(leak_and_wiping_checks({"decaps"}), {"decaps", "sk", "ct", "ss"});
}

void check_build(const std::string& compiler, const std::string& level, const Words& libraries) {
  CAPTURE(compiler, level);
  std::string list;
  for (const std::string& library : libraries) list += library + ";";
  const ScratchDir folder;
  const std::string source = PQVP_SOURCE_DIR;
  succeed({PQVP_CMAKE, "-S", source + "/firmware", "-B", folder.path(), "-GNinja", "--toolchain",
           source + "/cmake/RiscvToolchain.cmake", "-DCMAKE_C_COMPILER=" + compiler,
           "-DPQVP_TUNED_LEVEL=" + level, "-DPQVP_ONLY_IMAGES=" + list});
  succeed({PQVP_CMAKE, "--build", folder.path(), "--parallel", "2"});
  for (const std::string& library : libraries) check_library(folder, library);
}

}  // namespace

TEST_CASE("the best back ends leak and leave no secret when Clang builds them") {
  check_build("clang-19", "-O3",
              {"hqc-128-best", "mceliece348864-best", "efrodokem-640-shake-best"});
}

#define NAME(library) library,
#define COMPILER_TEST(compiler, level)                                                         \
  TEST_CASE("no tuned back end leaks or leaves a secret with " compiler " " level, "[full]") { \
    check_build(compiler, level, {PQVP_FOR_SMALLEST_TUNED_LIBRARIES(NAME)});                   \
  }
COMPILER_TEST("riscv64-unknown-elf-gcc", "-Os")
COMPILER_TEST("riscv64-unknown-elf-gcc", "-O2")
COMPILER_TEST("riscv64-unknown-elf-gcc", "-O3")
COMPILER_TEST("clang-19", "-Os")
COMPILER_TEST("clang-19", "-O2")
COMPILER_TEST("clang-19", "-O3")

}  // namespace pqvp::test
