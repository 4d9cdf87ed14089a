// Classic McEliece's public key in pieces, as an application uses it. pieces/main.c has the steps.
#include "tests/firmware/host_kem.hpp"
#include "tests/firmware/image.hpp"
#include "tests/package/workspace.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test {
namespace {

namespace fs = std::filesystem;

class Pieces : public Workspace {
 public:
  Pieces() {
    install();
    fs::copy(PQVP_SOURCE_DIR "/tests/package/pieces", project);
  }

  void link(const std::string& scheme, const std::string& backend, const std::string& platform) {
    platform_ = platform;
    build(project, {"--toolchain", prefix / "lib/pqvp/toolchain.cmake", define("SCHEME", scheme),
                    define("BACKEND", backend), define("PLATFORM", platform)});
    const HostKem kem(scheme);
    record = kem.keypair(0);
    REQUIRE(kem.encaps(record));
  }

  std::string run(const Words& arguments, const Words& options = {}) const {
    Words command = {program, "run", project / "build/pieces.elf", "--platform", platform_};
    command.insert(command.end(), {"--stats", scratch / "stats.json"});
    command.insert(command.end(), options.begin(), options.end());
    command.push_back("--");
    command.insert(command.end(), arguments.begin(), arguments.end());
    const Outcome outcome = run_program(command);
    CAPTURE(arguments, outcome.err);
    REQUIRE(outcome.status == 0);
    return outcome.out;
  }

  void check_exchange(const std::string& seed, const Words& options = {}) const {
    CHECK(sha256(run({"pieces", seed}, options)) ==
          sha256(record.public_key + record.secret_key + record.ciphertext + record.shared_secret));
  }

  void check_no_variables() const {
    Words command = {"riscv64-unknown-elf-nm"};
    for (const fs::path& path : fs::recursive_directory_iterator(project / "build/CMakeFiles")) {
      if (path.extension() == ".obj" && path.string().find("/pqvp-kem/") != std::string::npos) {
        command.push_back(path);
      }
    }
    const std::string symbols = succeed(command).out;
    for (const char type : std::string("bBdDgGsS")) {
      CHECK(symbols.find(std::string{' ', type, ' '}) == std::string::npos);
    }
  }

  int stack_bytes() const {
    return nlohmann::json::parse(read_file(scratch / "stats.json")).at("memory").at("stack_bytes");
  }

  fs::path project = scratch / "pieces";
  Record record;

 private:
  std::string platform_;
};

TEST_CASE_METHOD(Pieces,
                 "McEliece's small form takes its key in any pieces, whole, or from flash") {
  // This is the most RAM that gets the small form, and has room for the test's copy of the key.
  write_file(scratch / "roomy.toml", "base = \"mcu\"\n[ram]\nsize = \"1 MiB\"\n");
  link("mceliece348864f", "software", scratch / "roomy.toml");
  check_exchange("1");
  run({"misuse"});

  CHECK(sha256(run({"whole"})) == sha256(record.public_key + record.secret_key));
  CHECK(stack_bytes() <= 192 << 10);

  write_file(scratch / "pk", record.public_key);
  CHECK(to_hex(run({"flash", "0x20100001"}, {"--load", scratch / "pk@0x20100001"})) ==
        to_hex(record.ciphertext + record.shared_secret));
  CHECK(stack_bytes() <= 4 << 10);
  check_no_variables();
}

TEST_CASE_METHOD(Pieces, "no tuned back end leaks or leaves a secret with a key in pieces",
                 "[full]") {
  const std::string backend =
      GENERATE("software", "tyrca", "vector", "cache", "mckeycutter", "sorter", "best");
  CAPTURE(backend);
  link("mceliece348864", backend, "pqc");
  const Words checks = leak_and_wiping_checks({"keypair", "encaps"});
  check_exchange("2", checks);
  run({"misuse"}, checks);
  if (backend == "software" || backend == "tyrca") check_no_variables();
}

TEST_CASE_METHOD(Pieces, "the larger McEliece sets take their keys in pieces", "[full]") {
  const std::string scheme =
      GENERATE("mceliece460896", "mceliece6688128pc", "mceliece6960119pcf", "mceliece8192128f");
  CAPTURE(scheme);
  link(scheme, "software", "pqc");
  check_exchange("3");
  if (scheme == "mceliece6960119pcf") run({"padding"});
}

}  // namespace
}  // namespace pqvp::test
