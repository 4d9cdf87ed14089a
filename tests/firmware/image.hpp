#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <vector>

#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace pqvp::test {

using Words = std::vector<std::string>;

enum class Machine { kPqvp, kQemu };

// A bundled image, with a working folder of its own.
class Image {
 public:
  // A `reference` image runs on `bare`, a `-paper` one on the platform of its paper, and any other
  // on `pqc`.
  explicit Image(std::string name, Machine machine = Machine::kPqvp);

  const std::string& scheme() const { return scheme_; }
  std::string elf() const;

  // `options` are pqvp's.
  Outcome run(const Words& arguments, const Words& options = {}) const;

  // Fails the test unless the firmware exits with 0. Returns its output.
  std::string succeed(const Words& arguments, const Words& options = {}) const;

  // The stats of the last run on pqvp.
  nlohmann::json stats() const;
  std::uint64_t cycles(const std::string& region) const;

  std::string read(const std::string& file) const { return read_file(folder_ / file); }
  void write(const std::string& file, const std::string& bytes) const {
    write_file(folder_ / file, bytes);
  }
  const std::filesystem::path& folder() const { return folder_.path(); }
  std::set<std::string> files() const;

 private:
  std::string name_;
  std::string scheme_;
  Machine machine_;
  ScratchDir folder_;
  ScratchDir reports_;
};

// Checks that an image gives the known answer in the same cycles on a block's model, on its RTL,
// and on both in lockstep.
void check_implementations_agree(const std::string& name, const std::string& block);

#define PQVP_IMPLEMENTATIONS_TEST(image, block, tags)               \
  TEST_CASE(image " runs alike on model, RTL and lockstep", tags) { \
    check_implementations_agree(image, block);                      \
  }

// The options that give the core the extensions that an image needs, if any.
inline Words isa_options(const std::string& image) {
  if (image.ends_with("-bitmanip")) return {"--set", "core.isa=rv32imac_zbb_zbc_zbkb"};
  return image.ends_with("-zbc") ? Words{"--set", "core.isa=rv32imac_zbc"} : Words{};
}

// The options that a tuned image must pass, when it runs these operations.
inline Words leak_and_wiping_checks(const Words& operations = {"keypair", "encaps", "decaps"}) {
  Words options = {"--check-leaks"};
  for (const std::string& region : operations)
    options.insert(options.end(), {"--check-wiping", region});
  return options;
}

// A value for --seed: one byte, 48 times.
std::string seed_of(char byte);

}  // namespace pqvp::test
