// <pqvp/context.h>, through programs/context_probe.c.

#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"

namespace pqvp::test {
namespace {

using Flags = std::vector<std::string>;

constexpr char kContextProbe[] = PQVP_SOURCE_DIR "/tests/firmware/programs/context_probe.c";
constexpr char kCacheTables[] = PQVP_SOURCE_DIR "/firmware/sdk/cache.S";
constexpr char kSdkHeaders[] = "-I" PQVP_SOURCE_DIR "/firmware/sdk/include";
constexpr char kEncodingHeaders[] = "-I" PQVP_ENCODINGS_INCLUDE_DIR;
constexpr char kEveryBlock[] = "tyrca,vector,cache,csram,mckeycutter";

// The folder of picolibc's headers, which Clang does not find by itself.
std::string picolibc_headers() {
  const ScratchDir folder;
  write_file(folder / "a.c", "#include <picolibc.h>\n");
  cross_compile({"--specs=picolibc.specs", "-M", folder / "a.c", "-o", folder / "a.d"});
  const std::string rule = read_file(folder / "a.d");
  const std::size_t end = rule.find("/picolibc.h");
  const std::size_t start = rule.rfind(' ', end) + 1;
  return rule.substr(start, end - start);
}

GuestProgram build_context_probe(bool with_clang, Flags flags) {
  flags.insert(flags.end(), {kSdkHeaders, kEncodingHeaders, "-std=c11", "-Wall", "-Werror"});
  if (!with_clang) {
    flags.insert(flags.end(), {"-misa-spec=2.2", kCacheTables});
    return GuestProgram::c(read_file(kContextProbe), flags);
  }
  const ScratchDir folder;
  flags.insert(flags.begin(), {"clang-19", "--target=riscv32", "-march=rv32imac", "-isystem",
                               picolibc_headers(), "-c", kContextProbe, "-o", folder / "probe.o"});
  const Outcome outcome = run_program(flags);
  INFO(outcome.err);
  REQUIRE(outcome.status == 0);
  return GuestProgram::c("", {folder / "probe.o", kCacheTables, kEncodingHeaders});
}

Run check_context_probe(const GuestProgram& probe, const Flags& options) {
  Run run = probe.run(options);
  CAPTURE(options, run.err);
  CHECK(run.status == 0);
  CHECK(run.out == "145 checks\n");
  return run;
}

}  // namespace

TEST_CASE("every block's state survives a context switch, with either compiler") {
  const bool with_clang = GENERATE(false, true);
  const std::string level = GENERATE("-O0", "-Os", "-O2", "-O3");
  CAPTURE(with_clang, level);
  check_context_probe(build_context_probe(with_clang, {level}), {});
}

TEST_CASE("every block's state survives a context switch in lockstep") {
  check_context_probe(build_context_probe(false, {"-O2"}), {"--lockstep", kEveryBlock});
}

TEST_CASE("a vector context holds any VLEN up to its limit, and refuses more") {
  const GuestProgram probe = build_context_probe(false, {"-O2", "-DPQVP_VECTOR_MAX_VLEN=512"});
  check_context_probe(probe, {"--set", "vector.vlen=512"});
  check_context_probe(probe, {"--set", "vector.vlen=64"});

  const Run run = build_context_probe(false, {"-O2"}).run({"--set", "vector.vlen=256"});
  CHECK(run.status != 0);
  CHECK_THAT(run.out, contains("mcause:   0x00000002"));
}

TEST_CASE("saving and restoring an unused block takes a few instructions") {
  const Run run = check_context_probe(build_context_probe(false, {"-O2"}), {});
  for (const std::string block : {"tyrca", "vector", "cache", "csram", "mckeycutter"}) {
    CAPTURE(block);
    CHECK(run.stats.at("regions").at(block + "_unused").at("last_cycles").get<int>() <= 40);
  }
}

}  // namespace pqvp::test
