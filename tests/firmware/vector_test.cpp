// The vector-paper images, and their two kernels alone.

#include "models/verification/dice.hpp"
#include "tests/firmware/image.hpp"
#include "tests/firmware/known_answers.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test {
namespace {

constexpr auto kVectorImage = "mceliece348864-vector-paper";

struct Set {
  std::string scheme;
  unsigned m;
  std::size_t t;
};

const std::vector<Set> kSets = {{"mceliece348864", 12, 64},
                                {"mceliece460896", 13, 96},
                                {"mceliece6688128", 13, 128},
                                {"mceliece6960119", 13, 119},
                                {"mceliece8192128", 13, 128}};

const Words kSmallCache = {"--set", "cache.partitions=1", "--set", "cache.lines_per_partition=16"};

struct KernelRun {
  std::string out;
  std::uint64_t cycles = 0;  // Of all the kernel's calls.
  nlohmann::json unit;
};

// Runs programs/mceliece_kernels.c with the kernels of an image. `input` is in the file `in`.
KernelRun run_kernel(const std::string& image, const Words& arguments, const std::string& input,
                     const Words& options) {
  const ScratchDir folder;
  write_file(folder / "in", input);
  Words command = {"run",        PQVP_KERNEL_PROGRAM_DIR "/" + image + "-kernels.elf",
                   "--platform", "compute-cache",
                   "--stats",    "stats.json"};
  command.insert(command.end(), options.begin(), options.end());
  command.emplace_back("--");
  command.insert(command.end(), arguments.begin(), arguments.end());
  const Outcome outcome = run_pqvp(command, {.directory = folder.path()});
  CAPTURE(command, outcome.err);
  REQUIRE(outcome.status == 0);
  const nlohmann::json stats = nlohmann::json::parse(read_file(folder / "stats.json"));
  return {outcome.out, stats.at("regions").at(arguments.front()).at("cycles"),
          stats.at("blocks").at("vector")};
}

KernelRun multiply(const std::string& image, const std::string& pairs, const Words& options = {}) {
  return run_kernel(image, {"product", "in"}, pairs, options);
}

KernelRun eliminate(const std::string& image, unsigned seed, const Words& options = {}) {
  return run_kernel(image, {"elimination", std::to_string(seed)}, "", options);
}

std::string coefficient(unsigned value) {
  return {static_cast<char>(value), static_cast<char>(value >> 8)};
}

std::string random_pairs(const Set& set, std::size_t count) {
  Dice dice(1);
  std::string bytes;
  for (std::size_t i = 0; i < 2 * count * set.t; ++i) bytes += coefficient(dice.below(1 << set.m));
  return bytes;
}

constexpr std::size_t kEdgePairs = 16;

// Every pair of 0, 1, the highest bit alone, and all bits.
std::string edge_pairs(const Set& set) {
  const std::string zeros(2 * (set.t - 1), '\0');
  std::string all_bits;
  for (std::size_t i = 0; i < set.t; ++i) all_bits += coefficient((1 << set.m) - 1);
  const Words edges = {coefficient(0) + zeros, coefficient(1) + zeros,
                       zeros + coefficient(1 << (set.m - 1)), all_bits};
  std::string bytes;
  for (const std::string& a : edges) {
    for (const std::string& b : edges) bytes.append(a).append(b);
  }
  return bytes;
}

std::string digest_of(const Image& image) {
  return known_answers(image.scheme()).at("record_sha256");
}

}  // namespace

TEST_CASE("vector-paper's kernels agree with the portable ones for any VLEN") {
  const Set set = GENERATE(from_range(kSets));
  const std::string pairs = edge_pairs(set) + random_pairs(set, 8);
  const std::string products = multiply(set.scheme + "-reference", pairs).out;
  REQUIRE(products.size() == (kEdgePairs + 8) * (4 * set.t + 1));
  const std::string matrix = eliminate(set.scheme + "-reference", 1).out;
  for (const std::string vlen : {"128", "256", "4096"}) {
    CAPTURE(set.scheme, vlen);
    const Words options = {"--set", "vector.vlen=" + vlen};
    CHECK(multiply(set.scheme + "-vector-paper", pairs, options).out == products);
    CHECK(eliminate(set.scheme + "-vector-paper", 1, options).out == matrix);
  }
}

// The best gain in "Efficient Implementation of Classic McEliece on ARMv8 processors".
TEST_CASE("vector-paper's product is at least 2.82 times quicker") {
  const Set set = GENERATE(from_range(kSets));
  CAPTURE(set.scheme);
  const std::string pair = random_pairs(set, 1);
  CHECK(282 * multiply(set.scheme + "-vector-paper", pair).cycles <=
        100 * multiply(set.scheme + "-reference", pair).cycles);
}

// Figure 2a of Nugier and Migliore.
TEST_CASE("vector-paper's elimination is within 15% of the paper's") {
  const Image image(kVectorImage);
  image.succeed({"keypair", "pk", "sk"});
  CHECK(image.cycles("keypair/pk_gen/gaussian") == Approx(329'896'718).epsilon(0.15));
}

// In a small cache, a secret address would show in the misses.
TEST_CASE("vector-paper's kernels take the same time for any secret") {
  const Set set = GENERATE(from_range(kSets));
  const std::string image = set.scheme + "-vector-paper";
  CAPTURE(image);
  CHECK(multiply(image, edge_pairs(set), kSmallCache).cycles ==
        multiply(image, random_pairs(set, kEdgePairs), kSmallCache).cycles);

  const KernelRun first = eliminate(image, 1, kSmallCache);
  const KernelRun second = eliminate(image, 2, kSmallCache);
  CHECK(first.out != second.out);
  CHECK(first.cycles == second.cycles);
}

TEST_CASE("vector-paper's whole steps take the same time for any key", "[full]") {
  const Image image(kVectorImage);
  const auto time_steps = [&](char seed) {
    image.succeed({"keypair", "pk", "sk", "--seed", seed_of(seed)}, kSmallCache);
    return std::pair(image.cycles("keypair/sk_gen/polynomial"),
                     image.cycles("keypair/pk_gen/gaussian"));
  };
  CHECK(time_steps(1) == time_steps(2));
}

TEST_CASE("vector-paper stops at an illegal instruction on a platform without the unit") {
  const Outcome outcome = run_pqvp({"run", Image(kVectorImage).elf(), "--platform", "bare"});
  CHECK(outcome.status == 123);
  CHECK(outcome.out.empty());
  CHECK_THAT(outcome.err, contains("llegal instruction"));
  CHECK_THAT(outcome.err, contains("mceliece_extension_multiply"));
}

TEST_CASE("vector-paper gives the known answer on QEMU", "[full]") {
  const Image image(kVectorImage);
  const Outcome outcome = run_qemu_with_vectors(image.elf(), 128);
  CHECK(outcome.status == 0);
  CHECK(sha256(outcome.out) == digest_of(image));
}

TEST_CASE("vector-paper's kernels run in lockstep") {
  const auto check_alike = [](const KernelRun& model, const KernelRun& lockstep) {
    CHECK(lockstep.out == model.out);
    CHECK(lockstep.cycles == model.cycles);
    CHECK(lockstep.unit.at("compared") > 0);
  };
  for (const Set& set : {kSets[0], kSets[3]}) {
    const std::string image = set.scheme + "-vector-paper";
    const std::string pair = random_pairs(set, 1);
    check_alike(multiply(image, pair), multiply(image, pair, {"--lockstep", "vector"}));
  }
  check_alike(eliminate(kVectorImage, 1),
              eliminate(kVectorImage, 1, {"--lockstep", "vector", "--rtl-from", "elimination"}));
}

}  // namespace pqvp::test
