// The KEM libraries, as an application links them from an installation.
#include <regex>
#include <set>
#include <sstream>

#include "tests/firmware/host_kem.hpp"
#include "tests/firmware/image.hpp"
#include "tests/firmware/known_answers.hpp"
#include "tests/package/workspace.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test {
namespace {

namespace fs = std::filesystem;

std::string scheme_of(const std::string& library) {
  std::smatch match;
  REQUIRE(std::regex_search(library, match,
                            std::regex("^(mceliece[^-]+|hqc-[0-9]+|e?frodokem-[0-9]+-[a-z]+)")));
  return match.str();
}

class Application : public Workspace {
 public:
  Application() {
    install();
    fs::copy(PQVP_SOURCE_DIR "/tests/package/kem", project);
  }

  Words options_for(const Words& libraries, const std::string& platform, Words options) const {
    std::string list;
    for (const std::string& library : libraries) list += library + ";";
    list.pop_back();
    options.insert(options.end(), {"--toolchain", prefix / "lib/pqvp/toolchain.cmake",
                                   define("LIBRARIES", list), define("PLATFORM", platform)});
    return options;
  }

  void link(const Words& libraries, const std::string& platform, const Words& options = {}) {
    platform_ = platform;
    fs::remove_all(project / "build");
    build(project, options_for(libraries, platform, options));
  }

  Outcome run(const Words& arguments, const Words& options = {}) const {
    Words command = {program, "run", project / "build/kems.elf", "--platform", platform_};
    command.insert(command.end(), {"--stats", project / "stats.json"});
    command.insert(command.end(), options.begin(), options.end());
    command.push_back("--");
    command.insert(command.end(), arguments.begin(), arguments.end());
    Outcome outcome = run_program(command);
    CAPTURE(arguments, outcome.err);
    REQUIRE(outcome.status == 0);
    return outcome;
  }

  nlohmann::json stats() const { return nlohmann::json::parse(read_file(project / "stats.json")); }

  void check_answer(const std::string& library, const Words& options = {}) const {
    const std::string scheme = scheme_of(library);
    CAPTURE(library);
    CHECK(sha256(run({scheme}, options).out) ==
          known_answers(scheme).at("record_sha256").get<std::string>());
  }

  // What the libraries' objects define or use, apart from names with a library's prefix.
  std::set<std::string> foreign_symbols() const {
    Words command = {"riscv64-unknown-elf-nm", "--extern-only", "--just-symbols"};
    for (const fs::path& path : fs::recursive_directory_iterator(project / "build/CMakeFiles")) {
      if (path.extension() == ".obj" && path.string().find("/pqvp-kem/") != std::string::npos) {
        command.push_back(path);
      }
    }
    std::istringstream lines(succeed(command).out);
    const std::regex own("pqvp_(mceliece|hqc|e?frodokem).*|__[a-z]+[sd]i[23]|.*:|");
    std::set<std::string> symbols;
    for (std::string line; std::getline(lines, line);) {
      if (!std::regex_match(line, own)) symbols.insert(line);
    }
    return symbols;
  }

  fs::path project = scratch / "my kems";

 private:
  std::string platform_;
};

const char* const kRandomnessOrDriver =
    "pqvp_(randombytes|kem_.*|c(cpy|and|or|xor|not|set)|ba_[a-z_]+)|mckeycutter_(start|poll)";

TEST_CASE_METHOD(Application, "libraries link together, and need only randomness") {
  const Words libraries = {"hqc-128-tyrca", "hqc-1-vector", "mceliece348864f-software",
                           "efrodokem-640-shake-tyrca", "frodokem-640-aes-reference"};
  link(libraries, "pqc");
  CHECK(foreign_symbols() == std::set<std::string>{"pqvp_randombytes"});
  for (const std::string& library : libraries) check_answer(library);

  // The specifications say how often each operation draws.
  const Words drawing = leak_and_wiping_checks({"keypair", "encaps"});
  CHECK(run({"hqc-128", "fail"}, drawing).out == "3\n2\n");
  CHECK(run({"hqc-1", "fail"}, drawing).out == "1\n2\n");
  CHECK(run({"efrodokem-640-shake", "fail"}, drawing).out == "1\n1\n");
  CHECK(run({"frodokem-640-aes", "fail"}).out == "1\n1\n");
  CHECK_THAT(run({"mceliece348864f", "fail"}).out, Catch::Matchers::Matches("1\n[1-9]\n"));
}

TEST_CASE_METHOD(Application, "Clang builds the small form of a library for a small platform") {
  const Words libraries = {"hqc-128-software", "efrodokem-640-shake-tyrca"};
  link(libraries, "mcu", {define("CMAKE_C_COMPILER", "clang-19"), define("CMAKE_C_FLAGS", "-Os")});
  CHECK(foreign_symbols() == std::set<std::string>{"pqvp_randombytes"});
  for (const std::string& library : libraries) {
    check_answer(library, leak_and_wiping_checks());
    CHECK(stats().at("memory").at("stack_bytes") < 20 * 1024);
  }
}

TEST_CASE_METHOD(Application, "a library adds its extensions to the program's -march") {
  link({"hqc-1-bitmanip"}, "mcu");
  check_answer("hqc-1-bitmanip", {"--set", "core.isa=rv32imac_zbb_zbc_zbkb"});
  const fs::path objects = project / "build/CMakeFiles/kems.dir";
  const auto isa_of = [&](const fs::path& object) {
    return succeed({"riscv64-unknown-elf-readelf", "-A", objects / object}).out;
  };
  CHECK_THAT(isa_of("pqvp-kem/hqc-1-bitmanip-small/hqc-kem_v5.c.obj"),
             contains("_c2p0") && contains("_zbkb"));
  CHECK_THAT(isa_of("main.c.obj"), contains("_c2p0") && !contains("_zbkb"));
}

TEST_CASE_METHOD(Application, "a library's hints can be compiled out") {
  link({"hqc-1-tyrca"}, "mcu", {define("CMAKE_C_FLAGS", "-DPQVP_NO_HINTS")});
  check_answer("hqc-1-tyrca");
  CHECK(stats().at("regions").empty());
  const std::string code =
      succeed({"riscv64-unknown-elf-objdump", "-d", project / "build/kems.elf"}).out;
  CHECK_THAT(code, contains("pqvp_hqc_1_crypto_kem_dec"));
  for (const std::string hint : {"slti\tzero,", "slt\tzero,", "sltu\tzero,"}) {
    CHECK(code.find(hint) == std::string::npos);
  }

  const Outcome misspelt = configure(project, options_for({"hqc-1-tyrka"}, "mcu", {}));
  CHECK(misspelt.status != 0);
  CHECK_THAT(misspelt.err, contains("There is no library pqvp::hqc-1-tyrka"));
}

TEST_CASE_METHOD(Application, "libraries share the blocks, and -march may have vectors", "[full]") {
  const Words libraries = {"mceliece348864-best", "hqc-128-best", "efrodokem-640-shake-best",
                           "frodokem-640-shake-csram"};
  link(libraries, "pqc",
       {define("CMAKE_C_COMPILER", "clang-19"), define("OPTIONS", "-O3;-march=rv32im_zve32x")});
  for (const std::string& library : libraries) check_answer(library, leak_and_wiping_checks());
  check_answer("mceliece348864-best", {"--set", "cache.partitions=32"});
}

TEST_CASE("every scheme's header has the sizes that its code uses") {
  int headers = 0;
  for (const fs::path& path : fs::directory_iterator(PQVP_BUILD_DIR "/generated/pqvp/kem")) {
    if (path.extension() != ".h" || path.stem() == "names") continue;
    const Record record = HostKem(path.stem()).blank_record();
    const std::pair<std::string, std::size_t> sizes[] = {
        {"PUBLICKEYBYTES", record.public_key.size()},
        {"SECRETKEYBYTES", record.secret_key.size()},
        {"CIPHERTEXTBYTES", record.ciphertext.size()},
        {"BYTES", record.shared_secret.size()}};
    for (const auto& [macro, size] : sizes) {
      CHECK_THAT(read_file(path), contains("_CRYPTO_" + macro + " " + std::to_string(size) + "\n"));
    }
    ++headers;
  }
  CHECK(headers == 36);
}

TEST_CASE("every tuned library has a measured stack to wipe") {
  std::istringstream lines(read_file(PQVP_BUILD_DIR "/generated/pqvp/kem/libraries.mk"));
  const std::string depths = read_file(PQVP_SOURCE_DIR "/firmware/stack-depths.txt");
  const std::regex definitions("^pqvp_definitions_e?([^ ]+)");
  int libraries = 0;
  for (std::string line; std::getline(lines, line);) {
    std::smatch match;
    if (!std::regex_search(line, match, definitions)) continue;
    const std::string row = std::regex_replace(match.str(1), std::regex("pc"), "");
    if (row.ends_with("-reference") || row.ends_with("-paper")) continue;
    CAPTURE(row);
    CHECK(depths.find("\n" + row + " ") != std::string::npos);
    if (row.starts_with("mceliece")) CHECK_THAT(line, !contains("_STACK=0"));
    ++libraries;
  }
  CHECK(libraries > 200);
}

// A program can link only one back end of a scheme, so each gets a program of its own.
TEST_CASE_METHOD(Application, "every back end is a library that gives the known answer", "[full]") {
  const std::string listed = succeed({program, "list"}).out;
  const std::regex image(
      " ((mceliece348864(f|pc)?|hqc-128|hqc-1|efrodokem-640-shake|"
      "frodokem-640-aes)-[a-z-]+)\n");
  std::set<std::string> libraries;
  for (auto match = std::sregex_iterator(listed.begin(), listed.end(), image);
       match != std::sregex_iterator(); ++match) {
    libraries.insert(match->str(1));
  }
  CHECK(libraries.size() > 40);
  for (const std::string& library : libraries) {
    link({library}, "pqc");
    for (const std::string& symbol : foreign_symbols()) {
      CAPTURE(library);
      CHECK_THAT(symbol, Catch::Matchers::Matches(kRandomnessOrDriver));
    }
    check_answer(library, {"--set", "core.isa=rv32imac_zbb_zbc_zbkb"});
  }
}

}  // namespace
}  // namespace pqvp::test
