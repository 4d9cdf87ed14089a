// The images' arguments and files, on pqvp and on QEMU.

#include "tests/firmware/image.hpp"
#include "tests/firmware/known_answers.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test {
namespace {

Machine each_machine() { return GENERATE(Machine::kQemu, Machine::kPqvp); }

void check_refused(const Image& image, const Words& arguments, const std::string& message,
                   int status = 2) {
  CAPTURE(arguments);
  const auto files_before = image.files();
  const Outcome outcome = image.run(arguments);
  CHECK(outcome.status == status);
  CHECK(outcome.out.empty());
  CHECK_THAT(outcome.err, contains(message));
  CHECK(image.files() == files_before);
}

}  // namespace

TEST_CASE("kat --count prints that record and nothing else") {
  const Image image("hqc-128-reference", each_machine());
  const Outcome outcome = image.run({"kat", "--count", "2"});
  CHECK(outcome.status == 0);
  CHECK(outcome.err.empty());
  const Record record = parse_record(outcome.out);
  check_record(record, known_answers("hqc-128").at("cases").at(2));
  CHECK(outcome.out == record_text(record));
}

TEST_CASE("keys and ciphertexts pass through files between pqvp and QEMU") {
  const std::string name = GENERATE("mceliece348864f-reference", "hqc-128-reference",
                                    "hqc-1-reference", "frodokem-640-aes-reference");
  const Image owner(name);
  const Image sender(name, Machine::kQemu);
  const nlohmann::json expected = known_answers(owner.scheme()).at("cases").at(1);

  const Outcome outcome = owner.run({"keypair", "pk", "my \"key\"", "--seed", expected.at("seed")});
  REQUIRE(outcome.status == 0);
  CHECK(outcome.out.empty());
  CHECK(outcome.err.empty());
  CHECK(owner.files() == std::set<std::string>{"pk", "my \"key\""});
  CHECK(sha256(owner.read("pk")) == expected.at("pk_sha256").get<std::string>());
  CHECK(sha256(owner.read("my \"key\"")) == expected.at("sk_sha256").get<std::string>());

  sender.write("pk", owner.read("pk"));
  sender.succeed({"encaps", "--seed=" + seed_of('\xab'), "pk", "ct", "ss"});
  owner.succeed({"encaps", "pk", "ct", "ss", "--seed", seed_of('\xab')});
  CHECK(owner.read("ct") == sender.read("ct"));

  owner.write("ss", std::string(100, 'x'));
  owner.succeed({"decaps", "my \"key\"", "ct", "ss"});
  CHECK(to_hex(owner.read("ss")) == to_hex(sender.read("ss")));
}

TEST_CASE("without --seed, keys are those of count 0 and come with a warning") {
  const Image image("hqc-1-reference", each_machine());
  for (const Words& arguments : {Words{"keypair", "pk", "sk"}, Words{"encaps", "pk", "ct", "ss"}}) {
    const Outcome outcome = image.run(arguments);
    CHECK(outcome.status == 0);
    CHECK(outcome.out.empty());
    CHECK_THAT(outcome.err, contains("warning") && contains("for tests"));
  }
  CHECK(sha256(image.read("sk")) ==
        known_answers("hqc-1").at("cases").at(0).at("sk_sha256").get<std::string>());
}

TEST_CASE("an image refuses bad arguments") {
  const Image image("hqc-128-reference", each_machine());
  check_refused(image, {"sign"}, "unknown command 'sign'");
  check_refused(image, {"kat", "1"}, "unexpected argument '1'");
  check_refused(image, {"kat", "--count"}, "--count needs a value");
  check_refused(image, {"kat", "--counts", "1"}, "no option '--counts'");
  check_refused(image, {"kat", "--count", "1", "--count", "1"}, "--count is given twice");
  for (const std::string count : {"-1", "1x", "", "100000", "4294967296"}) {
    check_refused(image, {"kat", "--count=" + count}, "from 0 to 99999, not '" + count + "'");
  }
  check_refused(image, {"keypair", "pk"}, "keypair takes 2 file names, not 1");
  check_refused(image, {"keypair", "key", "key"}, "'key' is named twice");
  check_refused(image, {"keypair", "pk", "sk", "--seed", "00"}, "96 hexadecimal digits, not 2");
  check_refused(image, {"keypair", "pk", "sk", "--seed", "0x" + seed_of(0)}, "character 2");
  check_refused(image, {"decaps", "sk", "ct", "ss", "--seed", seed_of(0)}, "no option '--seed'");
  check_refused(image, {std::string(5000, 'x')}, "command line is longer than");
  CHECK_THAT(image.succeed({"--help"}), contains("decaps SK CT SS"));
}

TEST_CASE("an image refuses a missing or wrong-sized file by name") {
  const Image image("hqc-128-reference", each_machine());
  image.write("sk", std::string(2305, '\0'));
  image.write("short", std::string(2248, '\0'));
  image.write("long", std::string(4434, '\0'));
  image.write("empty", "");
  check_refused(image, {"encaps", "absent", "ct", "ss"}, "cannot read the public key 'absent'");
  check_refused(image, {"encaps", "short", "ct", "ss"},
                "'short' has 2248 bytes, but a public key of hqc-128 has 2249");
  check_refused(image, {"decaps", "empty", "long", "ss"},
                "'empty' has 0 bytes, but a secret key of hqc-128 has 2305");
  check_refused(image, {"decaps", "sk", "long", "ss"},
                "'long' has 4434 bytes, but a ciphertext of hqc-128 has 4433");
}

TEST_CASE("FrodoKEM refuses the files of its other variant and of another size") {
  const Image image("frodokem-640-aes-reference", each_machine());
  image.write("sk", std::string(19888, '\0'));
  image.write("unsalted", std::string(9720, '\0'));
  image.write("pk976", std::string(15632, '\0'));
  check_refused(image, {"decaps", "sk", "unsalted", "ss"},
                "'unsalted' has 9720 bytes, but a ciphertext of frodokem-640-aes has 9752");
  check_refused(image, {"encaps", "pk976", "ct", "ss"},
                "'pk976' has 15632 bytes, but a public key of frodokem-640-aes has 9616");
}

TEST_CASE("an output that cannot be written leaves older files alone") {
  const Image image("hqc-128-reference", each_machine());
  image.write("pk", "older");
  std::filesystem::create_directory(image.folder() / "folder");
  check_refused(image, {"keypair", "pk", "absent/sk"}, "cannot write the secret key 'absent/sk'");
  check_refused(image, {"keypair", "pk", "folder"}, "cannot write the secret key 'folder'");
  CHECK(image.read("pk") == "older");
}

TEST_CASE("no output of an image replaces another of its files, however that is named") {
  namespace fs = std::filesystem;
  const Image image("hqc-128-software");
  const std::string seed = "--seed=" + seed_of(1);
  image.succeed({"keypair", "pk", "sk", seed});
  image.succeed({"encaps", "pk", "ct", "ss", seed});
  const std::string key = image.read("sk");
  fs::create_symlink("sk", image.folder() / "link");
  fs::create_hard_link(image.folder() / "sk", image.folder() / "twin");
  fs::create_directory_symlink(".", image.folder() / "here");
  image.write("ss.pqvp-draft", key);

  for (const std::string& name : Words{"./sk", "link", "twin", "here/sk", image.folder() / "sk"}) {
    check_refused(image, {"decaps", "sk", "ct", name}, "the same file as 'sk'");
    check_refused(image, {"decaps", name, "ct", "sk"}, "the same file as '" + name);
  }
  check_refused(image, {"keypair", "new", "./new", seed}, "the same file as 'new'");
  check_refused(image, {"decaps", "ss.pqvp-draft", "ct", "ss"}, "the name of a draft");
  check_refused(image, {"keypair", "new.pqvp-draft", "new", seed}, "the name of a draft");
  CHECK(image.read("sk") == key);
}

TEST_CASE("an image refuses padding bits and writes nothing") {
  const Image image("mceliece6960119-reference", each_machine());
  image.write("pk", std::string(1047318, '\0') + '\x80');
  image.write("sk", std::string(13948, '\0'));
  image.write("padded", std::string(193, '\0') + '\x08');
  check_refused(image, {"encaps", "pk", "ct", "ss"}, "'pk' is not a public key", 1);
  check_refused(image, {"decaps", "sk", "padded", "ss"}, "'padded' is not a ciphertext", 1);
}

}  // namespace pqvp::test
