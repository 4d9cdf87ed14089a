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
  CHECK_THAT(
      run_pqvp({"list"}).out,
      contains("Images for mcu\n  efrodokem-640-aes-bitmanip\n  efrodokem-640-aes-software\n"));
}

TEST_CASE("the builds for a microcontroller with other blocks give the known answers") {
  const auto [platform, image, settings] = GENERATE(table<std::string, std::string, Words>({
      {"mcu", "hqc-128-bitmanip", {"core.isa=rv32imac_zbb_zbc_zbkb", "ram.size=48KiB"}},
      {"mcu", "hqc-128-vector", {"vector.enabled=true", "ram.size=48KiB"}},
      {"mcu",
       "mceliece348864-sorter",
       {"mckeycutter.enabled=true", "mckeycutter.sorter_only=true"}},
      {"mcu-1m", "efrodokem-640-aes-csram", {"csram.enabled=true"}},
      {"mcu-1m", "efrodokem-640-shake-tyrca", {"ram.size=256KiB"}},
      {"mcu-1m", "mceliece348864-mckeycutter", {"mckeycutter.enabled=true", "ram.size=512KiB"}},
  }));
  Words options = {"--platform", platform};
  for (const std::string& setting : settings) options.insert(options.end(), {"--set", setting});
  const Run run = run_with_stats(image, options);
  CAPTURE(image, run.err);
  const std::string scheme = image.substr(0, image.rfind('-'));
  CHECK(sha256(run.out) == known_answers(scheme).at("record_sha256").get<std::string>());
}

TEST_CASE("mcu-1m runs its own build of an image, or else mcu's") {
  const auto list = [](const std::string& image) {
    return run_pqvp({"list", image, "--platform", "mcu-1m"});
  };
  CHECK_THAT(list("efrodokem-640-aes-software").out, contains("/firmware/mcu-1m/"));
  CHECK_THAT(list("hqc-128-software").out, contains("/firmware/mcu/"));
  CHECK_THAT(list("hqc-128-best").err, contains("no build for the platform mcu-1m") &&
                                           contains("hqc-128-tyrca") &&
                                           contains("mceliece348864-mckeycutter"));
}

TEST_CASE(
    "an image without a build for mcu is refused there, with the names of those that have one") {
  const Outcome outcome = run_pqvp({"run", "hqc-128-best", "--platform", "mcu"});
  CHECK(outcome.status == 125);
  CHECK_THAT(outcome.err, contains("'hqc-128-best' has no build for the platform mcu") &&
                              contains("hqc-128-software, hqc-128-tyrca"));
}

}  // namespace pqvp::test
