// <pqvp/mckeycutter.h>, through programs/mckeycutter_probe.c.

#include "tests/firmware/image.hpp"
#include "tests/firmware/known_answers.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test {
namespace {

// From the implementation that vectors/mceliece.json names, for mceliece348864. Count 0 succeeds
// with its third seed; its first has a polynomial and a permutation but lacks a pivot.
constexpr auto kFirstSeed = "7c9935a0b07694aa0c6d10e4db6b1add2fd81a25ccb148032dcd739936737f2d";
constexpr auto kThirdSeed = "5b815c890117893d8bb8e886f63a78ce2d5f58342d703348cb95539e14b9a719";
constexpr auto kSeedOfCount1 = "738e32ad8ae9e5e096273f288b2066718b22b329b6119e5cd91647123b50a657";
constexpr auto kFirstPiSha256 = "35dce8016251e9d2121dc2dadb9d5730b219407b37c624e9fc8b6384418c3348";
constexpr auto kThirdPiSha256 = "4374c5880c62e4d7962e4ec670f8824b67be0797d180b4b4b40c08d7426675e8";

constexpr std::size_t kKeyBytes = 261120;
constexpr std::size_t kPiOffset = 288;
constexpr std::size_t kRecordBytes = kPiOffset + std::size_t{2} * 4096;

std::string key_digest(std::size_t count) {
  return known_answers("mceliece348864").at("cases").at(count).at("pk_sha256");
}

std::string any_way_to_wait() { return GENERATE("poll", "sleep", "handler"); }

class Probe {
 public:
  explicit Probe(std::string way_to_wait) : way_to_wait_(std::move(way_to_wait)) {}

  // The limit turns a lost wake-up into a failure.
  Outcome run(const std::string& part) const {
    return run_pqvp({"run", PQVP_MCKEYCUTTER_PROBE, "--quiet", "--max-cycles", "200000000",
                     "--stats", folder_ / "stats.json", "--", way_to_wait_, part},
                    {.directory = folder_.path()});
  }

  std::string output(const std::string& part) const {
    const Outcome outcome = run(part);
    CAPTURE(way_to_wait_, part, outcome.err);
    REQUIRE(outcome.status == 0);
    return outcome.out;
  }

  void make_keys(const std::string& part, const std::string& seeds,
                 const std::string& counts) const {
    write_file(folder_ / "seeds", from_hex(seeds));
    CHECK(output(part) ==
          "0 no error\n" + counts + (way_to_wait_ == "handler" ? "\nworked\n" : "\n"));
  }

  std::string read(const std::string& file) const { return read_file(folder_ / file); }

  std::uint64_t counter(const std::string& block, const std::string& name) const {
    return nlohmann::json::parse(read("stats.json")).at("blocks").at(block).at("counters").at(name);
  }

 private:
  std::string way_to_wait_;
  ScratchDir folder_;
};

}  // namespace

TEST_CASE("Mckeycutter's driver makes a key, and sleeps only when asked to") {
  const std::string way_to_wait = any_way_to_wait();
  const Probe probe(way_to_wait);
  probe.make_keys("key", kFirstSeed, "keys 1, attempts 3");
  CHECK(sha256(probe.read("pk")) == key_digest(0));
  CHECK(probe.read("records").starts_with(from_hex(kThirdSeed)));
  CHECK(sha256(probe.read("records").substr(kPiOffset)) == kThirdPiSha256);

  const std::uint64_t asleep = probe.counter("core", "sleep_cycles");
  if (way_to_wait == "sleep") {
    CHECK(100 * asleep > 99 * probe.counter("mckeycutter", "busy_cycles"));
  } else {
    CHECK(asleep == 0);
  }
}

TEST_CASE("Mckeycutter's driver makes a secret record alone") {
  const Probe probe("sleep");
  probe.make_keys("secret", kFirstSeed, "keys 1, attempts 1");
  CHECK(probe.read("records").starts_with(from_hex(kFirstSeed)));
  CHECK(sha256(probe.read("records").substr(kPiOffset)) == kFirstPiSha256);
}

TEST_CASE("Mckeycutter's driver makes a batch of keys") {
  const Probe probe(any_way_to_wait());
  probe.make_keys("batch", std::string(kThirdSeed) + kFirstSeed + kSeedOfCount1 + kThirdSeed,
                  "keys 2, attempts 3");
  CHECK(sha256(probe.read("pk").substr(0, kKeyBytes)) == key_digest(0));
  CHECK(sha256(probe.read("pk").substr(kKeyBytes)) == key_digest(1));
  CHECK(probe.read("records").substr(kRecordBytes).starts_with(from_hex(kSeedOfCount1)));
}

TEST_CASE("Mckeycutter's driver reports a batch that ran out of seeds") {
  Probe("sleep").make_keys("batch", std::string(kThirdSeed) + kFirstSeed, "keys 1, attempts 2");
}

TEST_CASE("Mckeycutter's driver sorts runs") {
  CHECK(Probe(any_way_to_wait()).output("sort") ==
        "0 no error\n3 3 7 80000000 0 1 9 ffffffff 4 5 ");
}

TEST_CASE("Mckeycutter's driver finds out whether the block has only its sorter, and works on") {
  for (const auto& [flag, units] : {std::pair{"false", "whole"}, {"true", "sorter"}}) {
    const Outcome outcome =
        run_pqvp({"run", PQVP_MCKEYCUTTER_PROBE, "--set",
                  std::string("mckeycutter.sorter_only=") + flag, "--", "sleep", "units"});
    CHECK_THAT(outcome.out, contains(std::string(units) + "\n0 no error\n3 3 7 "));
  }
}

TEST_CASE("Mckeycutter's driver misses no job's end, however early") {
  CHECK(Probe(any_way_to_wait()).output("short") == "sorted 200\n");
}

TEST_CASE("Mckeycutter's driver gives the cause of each misuse, and then works on") {
  CHECK(Probe(any_way_to_wait()).output("misuse") ==
        "2 no such command\n"
        "3 no such parameter set\n"
        "4 a count or the run length is out of range\n"
        "5 a buffer is misaligned or not wholly in RAM\n"
        "1 another job is running\n"
        "0 no error\n"
        "1 another job is running\n"
        "busy 0\n"
        "0 no error\n");
}

TEST_CASE("Mckeycutter's driver shares the core with a program's own interrupts") {
  CHECK(Probe("sleep").output("sharing") ==
        "alarms 1, external 0\n"
        "1 another job is running\n"
        "1 another job is running\n"
        "1 another job is running\n"
        "0 no error\n"
        "external 2\n");
}

TEST_CASE("Mckeycutter's trap handler leaves other traps for pqvp to report") {
  const Outcome outcome = Probe("handler").run("exception");
  CHECK(outcome.status == 123);
  CHECK_THAT(outcome.err, contains("mckeycutter_probe.c"));
}

}  // namespace pqvp::test
