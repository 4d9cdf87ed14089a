// The fast back ends away from count 0 and from the default settings.

#include <fmt/format.h>

#include "tests/firmware/image.hpp"
#include "tests/firmware/known_answers.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test {
namespace {

void check_answer(const std::string& name, const Words& options) {
  const Image image(name);
  CHECK(sha256(image.succeed({}, options)) ==
        known_answers(image.scheme()).at("record_sha256").get<std::string>());
}

}  // namespace

TEST_CASE("the fast back ends agree with the reference on other counts") {
  const std::string scheme =
      GENERATE("mceliece348864", "mceliece348864f", "hqc-128", "hqc-1", "efrodokem-640-shake");
  for (const std::string count : {"3", "4"}) {
    const std::string wanted = Image(scheme + "-reference").succeed({"kat", "--count", count});
    for (const std::string backend : {"-software", "-tyrca", "-vector", "-best"}) {
      CAPTURE(scheme, backend, count);
      CHECK(sha256(Image(scheme + backend).succeed({"kat", "--count", count})) == sha256(wanted));
    }
  }
}

TEST_CASE("HQC's fast kernels are right for clustered positions and for much noise") {
  for (const std::string scheme : {"hqc-128", "hqc-192", "hqc-256"}) {
    for (const std::string backend : {"software", "tyrca", "vector", "zbc"}) {
      const Outcome outcome = run_pqvp(
          {"run", fmt::format(PQVP_KERNEL_PROGRAM_DIR "/{}-{}-kernels.elf", scheme, backend),
           "--set", "core.isa=rv32imac_zbc"});
      CAPTURE(scheme, backend, outcome.out, outcome.err);
      CHECK(outcome.status == 0);
    }
  }
}

TEST_CASE("the fast back ends are right on other hardware, or name the setting that they need") {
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

TEST_CASE("the best back ends run with every accelerator in lockstep") {
  check_answer(GENERATE("mceliece348864-best", "hqc-128-best", "efrodokem-640-shake-best"),
               {"--lockstep", "cache,csram,mckeycutter,tyrca,vector"});
}

}  // namespace pqvp::test
