// The small forms of HQC and FrodoKEM, which are their images on mcu.

#include <array>
#include <sstream>

#include "tests/firmware/host_kem.hpp"
#include "tests/firmware/image.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"

namespace pqvp::test {
namespace {

constexpr std::array kOperations = {"keypair", "encaps", "decaps"};
constexpr std::array kProbed = {"hqc-128-software-small", "hqc-1-tyrca-small",
                                "frodokem-640-aes-software-small",
                                "efrodokem-640-shake-tyrca-small"};

Run run_on_mcu(const std::string& image, const Words& arguments = {},
               const ProcessOptions& process = {}) {
  Words options = {"--platform", "mcu", "--"};
  options.insert(options.end(), arguments.begin(), arguments.end());
  Run run = run_with_stats(image, options, process);
  CAPTURE(image, arguments, run.err);
  REQUIRE(run.status == 0);
  return run;
}

Record reference_record(const std::string& scheme, unsigned count) {
  const HostKem kem(scheme);
  Record record = kem.keypair(count);
  REQUIRE(kem.encaps(record));
  return record;
}

// The first byte, the last byte, and bytes in each part that is compared by itself.
std::vector<std::size_t> bytes_to_change(const std::string& scheme, std::size_t size) {
  if (family_of(scheme) == "hqc") return {0, size / 2 - 100, size / 2 + 100, size - 17, size - 1};
  // A row of B' has 1200 bytes. These are in the strips of several rows, and then in C.
  return {0, 1200 + 300, 2 * 1200 + 600, 5 * 1200 + 900, 9599, 9600, 9719, size - 1};
}

void check_against_reference(const std::string& scheme, const std::string& backend) {
  const std::string image = scheme + "-" + backend;
  const Record record = reference_record(scheme, 3);
  CHECK(sha256(run_on_mcu(image, {"kat", "--count", "3"}).out) == sha256(record_text(record)));

  // A low bit leaves the message as it was, so that only the comparison can notice it.
  const ScratchDir folder;
  write_file(folder / "sk", record.secret_key);
  for (const std::size_t byte : bytes_to_change(scheme, record.ciphertext.size())) {
    CAPTURE(image, byte);
    std::string ciphertext = record.ciphertext;
    flip_bit(ciphertext, 8 * byte);
    std::string expected = record.shared_secret;
    REQUIRE(HostKem(scheme).decaps(expected, ciphertext, record.secret_key));
    write_file(folder / "ct", ciphertext);
    run_on_mcu(image, {"decaps", "sk", "ct", "ss"}, {.directory = folder.path()});
    CHECK(to_hex(read_file(folder / "ss")) == to_hex(expected));
  }
}

void check_alignments(const std::filesystem::path& folder, const Words& offsets) {
  for (const std::string library : kProbed) {
    const Image image(library.substr(0, library.find("-small")));
    const Record record = reference_record(image.scheme(), 0);
    const std::string expected = to_hex(record.public_key + record.secret_key + record.ciphertext +
                                        record.shared_secret + record.shared_secret);
    for (const std::string& offset : offsets) {
      const Run run = run_with_stats(folder / (library + "-alignment.elf"), {"--", offset});
      CAPTURE(library, offset, run.err);
      CHECK(run.status == 0);
      CHECK(sha256(run.out) == sha256(expected));
    }
  }
}

std::uint64_t cycles_of(const Run& run, const std::string& operation) {
  const nlohmann::json& regions = run.stats.at("regions");
  const nlohmann::json generator =
      regions.value(operation + "/randombytes", nlohmann::json::object());
  return regions.at(operation).at("cycles").get<std::uint64_t>() -
         generator.value("cycles", std::uint64_t{0});
}

std::size_t ram_target(const std::string& name) {
  return (name.starts_with("hqc") ? 20 : 16) << 10;
}

void check_targets(const std::string& scheme) {
  const Run baseline = run_with_stats(scheme + "-software");
  const Run software = run_on_mcu(scheme + "-software");
  const Run tyrca = run_on_mcu(scheme + "-tyrca");
  for (const Run* run : {&software, &tyrca}) {
    CHECK(sha256(run->out) == known_answers(scheme).at("record_sha256").get<std::string>());
    CHECK(run->stats.at("memory").at("heap_bytes") == 0);
  }
  if (skips_for_compiler()) return;
  const double most = scheme.ends_with("-aes") ? 2 : 1.5;
  for (const std::string operation : kOperations) {
    CAPTURE(scheme, operation);
    CHECK(static_cast<double>(cycles_of(software, operation)) <=
          most * static_cast<double>(cycles_of(baseline, operation)));
    CHECK(cycles_of(tyrca, operation) <= cycles_of(software, operation));
  }
}

}  // namespace

TEST_CASE("the small forms give the known answers on mcu, within their cycles") {
  check_targets(GENERATE("hqc-128", "hqc-1", "frodokem-640-aes", "efrodokem-640-shake"));
}

TEST_CASE("the other sets' small forms give the known answers on mcu, within their cycles",
          "[full]") {
  check_targets(
      GENERATE("hqc-192", "hqc-256", "hqc-3", "hqc-5", "efrodokem-640-aes", "frodokem-640-shake"));
}

TEST_CASE("a small form's stack is within its target, with all that it wipes") {
  const std::string library = GENERATE(from_range(kProbed));
  const Run run = run_with_stats(PQVP_KERNEL_PROGRAM_DIR "/" + library + "-stack.elf");
  std::istringstream depths(run.out);
  for (const std::string operation : kOperations) {
    CAPTURE(library, operation, run.err);
    std::size_t depth = 0;
    REQUIRE(depths >> depth);
    CHECK(depth <= ram_target(library));
  }
}

TEST_CASE("the small forms agree with the reference, on changed ciphertexts too") {
  check_against_reference("hqc-128", "software");
  check_against_reference("hqc-1", "tyrca");
  check_against_reference("frodokem-640-shake", "tyrca");
}

TEST_CASE("all small forms agree with the reference, on changed ciphertexts too", "[full]") {
  const std::string scheme =
      GENERATE("hqc-128", "hqc-192", "hqc-256", "hqc-1", "hqc-3", "hqc-5", "efrodokem-640-aes",
               "efrodokem-640-shake", "frodokem-640-aes", "frodokem-640-shake");
  check_against_reference(scheme, GENERATE("software", "tyrca"));
}

TEST_CASE("the small forms take buffers at odd addresses, and write nothing beyond them") {
  check_alignments(PQVP_KERNEL_PROGRAM_DIR, {"1"});
}

TEST_CASE("the small forms take any buffers when built for a core without misaligned accesses",
          "[full]") {
  const ScratchDir folder;
  const std::string source = PQVP_SOURCE_DIR;
  write_file(folder / "strict.cmake", "add_compile_definitions(PQVP_CORE_LACKS_MISALIGNED)\n");
  REQUIRE(run_program({PQVP_CMAKE, "-S", source + "/firmware", "-B", folder.path(), "-GNinja",
                       "--toolchain", source + "/cmake/RiscvToolchain.cmake", "-DPQVP_TESTS=ON",
                       "-DCMAKE_PROJECT_INCLUDE=" + folder / "strict.cmake"})
              .status == 0);
  Words build = {PQVP_CMAKE, "--build", folder.path(), "--parallel", "2", "--target"};
  for (const std::string library : kProbed) build.push_back(library + "-alignment");
  REQUIRE(run_program(build).status == 0);
  check_alignments(folder / "test-programs", {"0", "1", "2", "3"});
}

}  // namespace pqvp::test
