#include "tests/firmware/image.hpp"

#include <utility>

#include "tests/firmware/known_answers.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test {
namespace {

std::string platform_of(const std::string& image) {
  if (image.ends_with("-reference")) return "bare";
  if (!image.ends_with("-paper")) return "pqc";
  if (image.ends_with("-csram-paper")) return "csram";
  return image.ends_with("-tyrca-paper") ? "tyrca" : "compute-cache";
}

std::string scheme_of(std::string image) {
  if (image.ends_with("-paper")) image.erase(image.rfind('-'));
  return image.substr(0, image.rfind('-'));
}

}  // namespace

Image::Image(std::string name, Machine machine)
    : name_(std::move(name)), scheme_(scheme_of(name_)), machine_(machine) {}

std::string Image::elf() const { return PQVP_IMAGE_DIR "/" + name_ + ".elf"; }

Outcome Image::run(const Words& arguments, const Words& options) const {
  if (machine_ == Machine::kQemu) return run_qemu(elf(), arguments, {.directory = folder()});

  Words command = {"run", elf(), "--platform", platform_of(name_), "--quiet"};
  command.insert(command.end(), {"--stats", reports_ / "stats.json"});
  const Words isa = isa_options(name_);
  command.insert(command.end(), isa.begin(), isa.end());
  command.insert(command.end(), options.begin(), options.end());
  command.emplace_back("--");
  command.insert(command.end(), arguments.begin(), arguments.end());
  return run_pqvp(command, {.directory = folder()});
}

std::string Image::succeed(const Words& arguments, const Words& options) const {
  const Outcome outcome = run(arguments, options);
  CAPTURE(name_, arguments, options, outcome.err);
  REQUIRE(outcome.status == 0);
  return outcome.out;
}

nlohmann::json Image::stats() const {
  return nlohmann::json::parse(read_file(reports_ / "stats.json"));
}

std::uint64_t Image::cycles(const std::string& region) const {
  return stats().at("regions").at(region).at("last_cycles");
}

std::set<std::string> Image::files() const {
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder())) {
    names.insert(entry.path().filename());
  }
  return names;
}

void check_implementations_agree(const std::string& name, const std::string& block) {
  const Image image(name);
  const std::string digest = known_answers(image.scheme()).at("record_sha256");
  CHECK(sha256(image.succeed({})) == digest);
  const nlohmann::json model = image.stats();

  for (const std::string implementation : {"rtl", "lockstep"}) {
    CAPTURE(implementation);
    CHECK(sha256(image.succeed({}, {"--" + implementation, block})) == digest);
    const nlohmann::json stats = image.stats();
    CHECK(stats.at("blocks").at(block).at("implementation").get<std::string>() == implementation);
    CHECK(stats.at("cycles") == model.at("cycles"));
    CHECK(stats.at("regions") == model.at("regions"));
  }
  CHECK(image.stats().at("blocks").at(block).at("compared") > 0);
}

std::string seed_of(char byte) { return to_hex(std::string(48, byte)); }

}  // namespace pqvp::test
