// Classic McEliece's images for mcu, whose commands never hold the public key.

#include <filesystem>
#include <set>

#include "tests/firmware/host_kem.hpp"
#include "tests/firmware/image.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"

namespace pqvp::test {
namespace {

// An image on mcu, with a working folder of its own.
struct Board {
  Run run(const Words& arguments, Words options = {}) const {
    options.insert(options.end(), {"--platform", "mcu", "--quiet", "--"});
    options.insert(options.end(), arguments.begin(), arguments.end());
    return run_with_stats(image, options, {.directory = folder.path()});
  }

  Run succeed(const Words& arguments, const Words& options = {}) const {
    Run result = run(arguments, options);
    CAPTURE(image, arguments, result.err);
    REQUIRE(result.status == 0);
    CHECK(result.err.empty());
    return result;
  }

  void check_refused(const Words& arguments, int status, const std::string& message,
                     const Words& options = {}) const {
    const std::set<std::string> before = files();
    const Run result = run(arguments, options);
    CAPTURE(image, arguments);
    CHECK(result.status == status);
    CHECK_THAT(result.err, contains(message));
    CHECK(files() == before);
  }

  std::set<std::string> files() const {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
      names.insert(entry.path().filename());
    }
    return names;
  }

  std::string read(const std::string& file) const { return read_file(folder / file); }

  std::string image;
  ScratchDir folder{};
};

std::size_t ram_of(const Run& run) { return run.stats.at("memory").at("ram_bytes"); }

double net_cycles(const Run& run, const std::string& operation) {
  const nlohmann::json& regions = run.stats.at("regions");
  const std::string generator = operation + "/randombytes";
  return regions.at(operation).at("cycles").get<double>() -
         (regions.contains(generator) ? regions.at(generator).at("cycles").get<double>() : 0);
}

void check_known_answer(const std::string& scheme, const std::string& backend) {
  const Run run = Board{scheme + "-" + backend}.succeed({"kat"});
  CHECK(sha256(run.out) == known_answers(scheme).at("record_sha256").get<std::string>());
  if (skips_for_compiler()) return;
  const Run baseline = run_with_stats(scheme + "-software");
  for (const std::string operation : {"keypair", "encaps", "decaps"}) {
    CAPTURE(scheme, backend, operation);
    CHECK(net_cycles(run, operation) <= 1.5 * net_cycles(baseline, operation));
  }
}

}  // namespace

TEST_CASE("McEliece gives the known answer on mcu, within its cycles") {
  check_known_answer("mceliece348864f", "software");
}

TEST_CASE("McEliece's other images give the known answers on mcu, within their cycles", "[full]") {
  check_known_answer("mceliece348864", "software");
  check_known_answer("mceliece348864", "tyrca");
  check_known_answer("mceliece348864f", "tyrca");
}

TEST_CASE("a McEliece exchange runs through files on mcu, within its RAM") {
  const std::string scheme = "mceliece348864";
  const Board board{scheme + "-tyrca"};
  const Record record = HostKem(scheme).keypair(1);
  const Run keypair = board.succeed({"keypair", "pk", "sk", "--seed", to_hex(record.seed)});
  CHECK(board.files() == std::set<std::string>{"pk", "sk"});
  CHECK(sha256(board.read("pk")) == sha256(record.public_key));
  CHECK(sha256(board.read("sk")) == sha256(record.secret_key));
  CHECK(ram_of(keypair) <= 192 << 10);

  const Words send = {"encaps", "pk", "ct", "ss", "--seed", seed_of(7)};
  const Image reference(scheme + "-reference");
  reference.write("pk", record.public_key);
  reference.succeed(send);
  CHECK(ram_of(board.succeed(send)) <= 4 << 10);
  CHECK(to_hex(board.read("ct")) == to_hex(reference.read("ct")));
  CHECK(to_hex(board.read("ss")) == to_hex(reference.read("ss")));

  const Run decaps = board.succeed({"decaps", "sk", "ct", "received"});
  CHECK(to_hex(board.read("received")) == to_hex(reference.read("ss")));
  CHECK(ram_of(decaps) - record.secret_key.size() <= 20 << 10);
}

TEST_CASE("McEliece rejects ciphertexts on mcu as the reference does") {
  const std::string scheme = "mceliece348864";
  const HostKem kem(scheme);
  Record record = kem.keypair(0);
  REQUIRE(kem.encaps(record));
  const auto cases = decapsulation_cases(scheme, record);
  REQUIRE(!cases.empty());
  for (const std::string backend : {"-software", "-tyrca"}) {
    const Board board{scheme + backend};
    write_file(board.folder / "sk", record.secret_key);
    for (const DecapsulationCase& each : cases) {
      CAPTURE(backend, each.name);
      write_file(board.folder / "ct", each.ciphertext);
      board.succeed({"decaps", "sk", "ct", "ss"});
      CHECK(to_hex(board.read("ss")) == to_hex(each.shared_secret));
    }
  }
}

TEST_CASE("McEliece's commands on mcu refuse bad files, and leave older ones alone") {
  const Board board{"mceliece348864f-software"};
  write_file(board.folder / "pk", std::string(261120, 'k'));
  write_file(board.folder / "short", std::string(261119, 'k'));
  board.check_refused({"encaps", "short", "ct", "ss"}, 2, "'short' has 261119 bytes");
  board.check_refused({"encaps", "absent", "ct", "ss"}, 2, "cannot read the public key 'absent'");
  board.check_refused({"encaps", "pk", "ct", "./pk"}, 2, "the same file as 'pk'");
  board.check_refused({"keypair", "pk", "absent/sk"}, 2, "cannot write the secret key");
  board.check_refused({"kat", "--variant", "no-id"}, 2, "it has blocked (the default)\n");
  board.check_refused({std::string(1024, 'x')}, 2, "longer than 1023 bytes");
  board.check_refused({std::string(1023, 'x')}, 2, "unknown command");
  CHECK(board.read("pk") == std::string(261120, 'k'));
}

TEST_CASE("without --seed, the commands on mcu draw from the TRNG, and fail with it") {
  const bool is_mceliece = GENERATE(true, false);
  const Board board{is_mceliece ? "mceliece348864f-software" : "hqc-128-tyrca"};
  const Words keypair = {"keypair", "pk", "sk"}, encaps = {"encaps", "pk", "ct", "ss"};
  board.check_refused(keypair, 1, "the TRNG has failed", {"--set", "trng.fail_after=15"});
  board.succeed(keypair);
  board.check_refused(encaps, 1, "the TRNG has failed", {"--set", "trng.fail_after=0"});

  board.succeed(encaps, {"--set", "trng.seed=2"});
  const std::string other = board.read("ss");
  board.succeed(encaps, {"--set", "trng.seed=3"});
  CHECK(to_hex(board.read("ss")) != to_hex(other));
  board.succeed({"decaps", "sk", "ct", "received"});
  CHECK(to_hex(board.read("received")) == to_hex(board.read("ss")));
}

TEST_CASE("McEliece's commands on mcu leak and leave no secret", "[full]") {
  const Board board{GENERATE("mceliece348864-tyrca", "mceliece348864f-software")};
  const std::vector<Words> commands = {
      {"keypair", "pk", "sk"}, {"encaps", "pk", "ct", "ss"}, {"decaps", "sk", "ct", "ss"}};
  for (const Words& command : commands) {
    const Run run = board.run(command, leak_and_wiping_checks({command.front()}));
    CAPTURE(board.image, command, run.err);
    CHECK(run.status == 0);
  }
}

}  // namespace pqvp::test
