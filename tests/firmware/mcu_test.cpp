// The images that are linked for the platform mcu.

#include "tests/firmware/known_answers.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"

namespace pqvp::test {

TEST_CASE("HQC's images for mcu give the known answers within its RAM") {
  const std::string scheme = GENERATE("hqc-128", "hqc-192", "hqc-256", "hqc-1", "hqc-3", "hqc-5");
  const std::string image = scheme + GENERATE("-software", "-tyrca");
  const Run run = run_with_stats(image, {"--platform", "mcu"});
  CAPTURE(image, run.err);
  CHECK(sha256(run.out) == known_answers(scheme).at("record_sha256").get<std::string>());
  CHECK_THAT(run.err, !contains("warning"));
  CHECK(run.stats.at("memory").at("ram_bytes") < 256 * 1024);
}

TEST_CASE("an image's name stands for its build for mcu on any platform that is based on mcu") {
  const ScratchDir folder;
  write_file(folder / "near.toml",
             "base = \"mcu\"\n[flash]\nwait_states = 1\n[ram]\nsize = \"48 KiB\"\n");
  write_file(folder / "far.toml", "base = \"near.toml\"\n");
  const std::string build = PQVP_IMAGE_DIR "/mcu/hqc-128-tyrca.elf";
  const Run run = run_with_stats("HQC-128-tyrca", {"--platform", folder / "far.toml"});
  CHECK(run.status == 0);
  CHECK(run.stats.at("firmware").at("sha256") == sha256(read_file(build)));

  const Outcome named = run_pqvp({"list", "hqc-128-tyrca", "--platform", folder / "far.toml"});
  CHECK_THAT(named.out, contains("/firmware/mcu/hqc-128-tyrca.elf\n"));
  CHECK_THAT(run_pqvp({"list", "hqc-128-tyrca"}).out, contains("/firmware/hqc-128-tyrca.elf\n"));
  CHECK_THAT(run_pqvp({"list"}).out, contains("Images for mcu\n  efrodokem-640-aes-software\n"));
}

TEST_CASE(
    "an image without a build for mcu is refused there, with the names of those that have one") {
  const Outcome outcome = run_pqvp({"run", "hqc-128-best", "--platform", "mcu"});
  CHECK(outcome.status == 125);
  CHECK_THAT(outcome.err, contains("'hqc-128-best' has no build for the platform mcu") &&
                              contains("hqc-128-software, hqc-128-tyrca"));
}

}  // namespace pqvp::test
