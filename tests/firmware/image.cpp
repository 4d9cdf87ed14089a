#include "tests/firmware/image.hpp"

#include <utility>

#include "tests/support/catch.hpp"

namespace pqvp::test {
namespace {

std::string platform_of(const std::string& image) {
  if (image.ends_with("-reference")) return "bare";
  return image.ends_with("-cache-paper") ? "compute-cache" : "tyrca";
}

}  // namespace

Image::Image(std::string name, Machine machine)
    : name_(std::move(name)),
      scheme_(name_.substr(0, name_.find('-', std::string("hqc-").size()))),
      machine_(machine) {}

std::string Image::elf() const { return PQVP_IMAGE_DIR "/" + name_ + ".elf"; }

Outcome Image::run(const Words& arguments, const Words& options) const {
  if (machine_ == Machine::kQemu) return run_qemu(elf(), arguments, {.directory = folder()});

  Words command = {"run", elf(), "--platform", platform_of(name_), "--quiet"};
  command.insert(command.end(), {"--stats", reports_ / "stats.json"});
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

std::string seed_of(char byte) { return to_hex(std::string(48, byte)); }

}  // namespace pqvp::test
