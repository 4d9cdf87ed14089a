// The tuned back ends on counts other than 0 and with other settings, and the build's checks on the
// hooks that a back end supplies.

#include <fmt/format.h>

#include "tests/firmware/image.hpp"
#include "tests/firmware/known_answers.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace pqvp::test {
namespace {

void check_answer(const std::string& name, const Words& options) {
  const Image image(name);
  CHECK(sha256(image.succeed({}, options)) ==
        known_answers(image.scheme()).at("record_sha256").get<std::string>());
}

// Runs the bundled declarations and then one more, of a back end for hqc-128.
Outcome declare_backend(const std::string& arguments) {
  const ScratchDir folder;
  write_file(folder / "declare.cmake",
             fmt::format("cmake_minimum_required(VERSION 3.25)\n"
                         "include([[{}/firmware/Images.cmake]])\n"
                         "pqvp_declare_backend(mine SCHEMES hqc-128 {})\n",
                         PQVP_SOURCE_DIR, arguments));
  return run_program({PQVP_CMAKE, "-P", folder / "declare.cmake"});
}

void check_refusal(const std::string& arguments, const std::string& message) {
  CAPTURE(arguments);
  const Outcome outcome = declare_backend(arguments);
  CHECK(outcome.status != 0);
  CHECK_THAT(outcome.err, contains(message));
}

void check_link_error(const std::string& target, const std::string& message) {
  const std::string build_dir = PQVP_FIRMWARE_BUILD_DIR;
  const std::string script = PQVP_SOURCE_DIR "/firmware/BuildInTurn.cmake";
  const Outcome outcome =
      run_program({PQVP_CMAKE, "-DBUILD_DIR=" + build_dir, "-DTARGET=" + target, "-P", script});
  CHECK(outcome.status != 0);
  CHECK_THAT(outcome.out + outcome.err, contains(message));
}

}  // namespace

TEST_CASE("a back end cannot declare an unknown hook, a hook twice, or only part of a file's") {
  CHECK(declare_backend("BASE software SOURCES a.c hqc_sort").status == 0);
  check_refusal("BASE software SOURCES a.c hqc_srot", "unknown hook hqc_srot");
  check_refusal("BASE software SOURCES a.c mceliece_decode", "unknown hook mceliece_decode");
  check_refusal("BASE software SOURCES a.c hqc_sort b.c hqc_sort", "hqc_sort is supplied twice");
  check_refusal("BASE reference SOURCES a.c hqc_reed_solomon_encode",
                "also supply hqc_reed_solomon_decode");
  check_refusal("BASE sofware SOURCES a.c hqc_sort", "BASE must name");
  check_refusal("BASE software SOURCES a.c hqc_sort ONLY HQC_R5", "names no list");
}

TEST_CASE("a back end does not link unless its files define just the hooks that it lists") {
  check_link_error("unlisted_hook", "multiple definition of `keccak_permute'");
  check_link_error("undefined_hook", "`gf256_multiply' not defined");
}

TEST_CASE("the tuned back ends agree with the reference on other counts") {
  const std::string scheme =
      GENERATE("mceliece348864", "mceliece348864f", "hqc-128", "hqc-1", "efrodokem-640-shake");
  for (const std::string count : {"3", "4"}) {
    const std::string wanted = Image(scheme + "-reference").succeed({"kat", "--count", count});
    Words backends = {"-software", "-tyrca", "-vector", "-best"};
    if (family_of(scheme) != "mceliece") backends.emplace_back("-bitmanip");
    for (const std::string& backend : backends) {
      CAPTURE(scheme, backend, count);
      CHECK(sha256(Image(scheme + backend).succeed({"kat", "--count", count})) == sha256(wanted));
    }
  }
}

TEST_CASE("HQC's fast kernels are right for clustered positions and for much noise") {
  for (const std::string scheme : {"hqc-128", "hqc-192", "hqc-256"}) {
    for (const std::string backend : {"software", "tyrca", "vector", "zbc", "bitmanip"}) {
      const Outcome outcome = run_pqvp(
          {"run", fmt::format(PQVP_KERNEL_PROGRAM_DIR "/{}-{}-kernels.elf", scheme, backend),
           "--set", "core.isa=rv32imac_zbb_zbc_zbkb"});
      CAPTURE(scheme, backend, outcome.out, outcome.err);
      CHECK(outcome.status == 0);
    }
  }
}

TEST_CASE("the tuned back ends are right on other hardware, or name the setting that they need") {
  for (const std::string setting : {"cache.lines_per_partition=16", "cache.line_size=16",
                                    "cache.partitions=32", "cache.associativity=4"}) {
    check_answer("mceliece348864f-cache", {"--set", setting});
  }
  for (const std::string setting : {"vector.vlen=32", "vector.vlen=1024"}) {
    check_answer("mceliece348864f-vector", {"--set", setting});
    check_answer("frodokem-640-aes-vector", {"--set", setting});
  }
  check_answer("hqc-128-vector", {"--set", "vector.vlen=1024"});

  const Outcome short_vectors = Image("hqc-128-vector").run({}, {"--set", "vector.vlen=64"});
  CHECK(short_vectors.status == 1);
  CHECK_THAT(short_vectors.err, contains("vector.vlen"));
  const Outcome small = Image("efrodokem-640-shake-csram").run({}, {"--set", "csram.size=4KiB"});
  CHECK(small.status != 0);
  CHECK_THAT(small.err, contains("csram.size"));
}

TEST_CASE("bitmanip names each extension that the core lacks") {
  for (const std::string rest : {"zbb_zbc", "zbb_zbkb", "zbc_zbkb"}) {
    const Outcome outcome =
        run_pqvp({"run", "hqc-128-bitmanip", "--set", "core.isa=rv32imac_" + rest});
    CAPTURE(rest);
    CHECK(outcome.status != 0);
    CHECK_THAT(outcome.err, contains("--set core.isa=rv32imac_zbb_zbc_zbkb"));
  }
}

TEST_CASE("the best back ends run with every accelerator in lockstep") {
  check_answer(GENERATE("mceliece348864-best", "hqc-128-best", "efrodokem-640-shake-best"),
               {"--lockstep", "cache,csram,mckeycutter,tyrca,vector"});
}

}  // namespace pqvp::test
