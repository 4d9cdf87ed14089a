// <pqvp/csram.h> and its linker sections, through programs/csram_probe.c.

#include <elf.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <random>
#include <sstream>

#include "tests/firmware/image.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test {
namespace {

constexpr std::size_t kLineBytes = 16;

// One lane of each operand, signed, and the range of such a lane.
struct Lane {
  std::int64_t d, a, b, min, max;
};

using LaneOperation = std::int64_t (*)(const Lane&);

// From docs/reference/blocks/csram.md, with the probe's immediates.
const std::map<std::string, LaneOperation> kLaneOperations = {
    {"broadcast", [](const Lane&) { return std::int64_t{0x89abcdef}; }},
    {"shift_left", [](const Lane& x) { return x.a * 8; }},
    {"shift_right", [](const Lane& x) { return (x.a & (x.max - x.min)) / 512; }},
    {"absolute", [](const Lane& x) { return std::max(x.a, -x.a); }},
    {"add", [](const Lane& x) { return x.a + x.b; }},
    {"subtract", [](const Lane& x) { return x.a - x.b; }},
    {"add_saturated", [](const Lane& x) { return std::clamp(x.a + x.b, x.min, x.max); }},
    {"subtract_saturated", [](const Lane& x) { return std::clamp(x.a - x.b, x.min, x.max); }},
    {"multiply", [](const Lane& x) { return x.a * x.b; }},
    {"multiply_add", [](const Lane& x) { return x.d + x.a * x.b; }},
    {"compare", [](const Lane& x) -> std::int64_t { return x.a == x.b ? 4 : 1 + (x.a < x.b); }},
    {"copy_if_eq", [](const Lane& x) { return x.b & 4 ? x.a : x.d; }},
    {"copy_if_ge", [](const Lane& x) { return x.b & 5 ? x.a : x.d; }},
    {"copy_if_gt", [](const Lane& x) { return x.b & 1 ? x.a : x.d; }},
    {"copy_if_le", [](const Lane& x) { return x.b & 6 ? x.a : x.d; }},
    {"copy_if_lt", [](const Lane& x) { return x.b & 2 ? x.a : x.d; }},
    {"copy_if_ne", [](const Lane& x) { return x.b & 3 ? x.a : x.d; }},
};

const std::map<std::string, LaneOperation> kBitOperations = {
    {"copy", [](const Lane& x) { return x.a; }},
    {"not", [](const Lane& x) { return ~x.a; }},
    {"and", [](const Lane& x) { return x.a & x.b; }},
    {"or", [](const Lane& x) { return x.a | x.b; }},
    {"xor", [](const Lane& x) { return x.a ^ x.b; }},
    {"nand", [](const Lane& x) { return ~(x.a & x.b); }},
    {"nor", [](const Lane& x) { return ~(x.a | x.b); }},
    {"xnor", [](const Lane& x) { return ~(x.a ^ x.b); }},
};

// `operands` is the lines d, a and b.
template <typename Integer>
std::string for_lanes(LaneOperation operation, const std::string& operands) {
  using Limits = std::numeric_limits<Integer>;
  Integer lanes[3][kLineBytes / sizeof(Integer)];
  std::memcpy(lanes, operands.data(), sizeof lanes);
  auto& [d, a, b] = lanes;
  for (std::size_t i = 0; i < std::size(d); ++i) {
    d[i] = static_cast<Integer>(operation({d[i], a[i], b[i], Limits::min(), Limits::max()}));
  }
  return {reinterpret_cast<const char*>(d), kLineBytes};
}

std::map<std::string, std::string> expected_results(const std::string& operands) {
  const std::string a = operands.substr(kLineBytes, kLineBytes);
  const std::string zero(kLineBytes, '\0');
  std::map<std::string, std::string> results = {
      {"or_reduce", a == zero ? zero : std::string(kLineBytes, '\xff')},
      {"swap32", a.substr(4, 4) + a.substr(0, 4) + a.substr(12, 4) + a.substr(8, 4)},
      {"swap64", a.substr(8) + a.substr(0, 8)}};
  for (const auto& [name, operation] : kLaneOperations) {
    results[name + "8"] = for_lanes<std::int8_t>(operation, operands);
    results[name + "16"] = for_lanes<std::int16_t>(operation, operands);
    results[name + "32"] = for_lanes<std::int32_t>(operation, operands);
  }
  for (const auto& [name, operation] : kBitOperations) {
    results[name] = for_lanes<std::int8_t>(operation, operands);
  }
  return results;
}

// Leaves stats.json in the folder.
std::string run_csram_probe(const ScratchDir& folder, const Words& arguments = {}) {
  Words command = {"run",     PQVP_CSRAM_PROBE, "--platform", "csram", "--set", "csram.size=512KiB",
                   "--stats", "stats.json",     "--"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  const Outcome outcome = run_pqvp(command, {.directory = folder.path()});
  CAPTURE(outcome.err);
  REQUIRE(outcome.status == 0);
  return outcome.out;
}

std::size_t bytes_loaded_below_ram(const std::string& path) {
  const std::string elf = read_file(path);
  Elf32_Ehdr header;
  std::memcpy(&header, elf.data(), sizeof header);
  std::size_t bytes = 0;
  for (std::size_t i = 0; i < header.e_phnum; ++i) {
    Elf32_Phdr segment;
    std::memcpy(&segment, &elf.at(header.e_phoff + i * sizeof segment), sizeof segment);
    if (segment.p_type == PT_LOAD && segment.p_paddr < 0x80000000) bytes += segment.p_memsz;
  }
  return bytes;
}

// Links a program with one line of initialised data and this much that is not.
Outcome link_with_buffer(std::size_t bytes) {
  const ScratchDir folder;
  write_file(folder / "main.c", R"(#include <pqvp/csram.h>
    char data[16] PQVP_CSRAM_DATA = {1};
    char buffer[BYTES] PQVP_CSRAM_UNINITIALIZED;
    void _start(void) {})");
  const std::string sdk = PQVP_SOURCE_DIR "/firmware/sdk";
  return run_program({"riscv64-unknown-elf-gcc", "-march=rv32im", "-mabi=ilp32", "-ffreestanding",
                      "-nostdlib", "-I", sdk + "/include", "-I", PQVP_SDK_GENERATED_DIR, "-T",
                      sdk + "/link.ld", "-DBYTES=" + std::to_string(bytes), "main.c"},
                     {.directory = folder.path()});
}

}  // namespace

TEST_CASE("the SDK's C-SRAM functions give what the host computes") {
  std::mt19937 random(1);
  Words sets(12, std::string(3 * kLineBytes, '\0'));
  for (std::string& set : sets) std::ranges::generate(set, [&] { return char(random()); });
  sets[0].replace(kLineBytes, kLineBytes, kLineBytes, '\0');   // a is zero.
  sets[1].replace(kLineBytes, 8, sets[1], 2 * kLineBytes, 8);  // Half of a equals b.
  std::string file;
  for (const std::string& set : sets) file += set;
  const ScratchDir folder;
  write_file(folder / "operands", file);

  std::istringstream output(run_csram_probe(folder, {"operands"}));
  for (const std::string& set : sets) {
    auto expected = expected_results(set);
    REQUIRE(expected.size() == 62);
    while (!expected.empty()) {
      std::string name;
      std::string result;
      output >> name >> result;
      CAPTURE(name, to_hex(set));
      REQUIRE(expected.contains(name));
      CHECK(result == to_hex(expected.extract(name).mapped()));
    }
  }
}

TEST_CASE("C-SRAM variables start lines, and the compiler keeps instructions in order with them") {
  CHECK(run_csram_probe(ScratchDir()) == "first second 0\ns\n1\n");
}

TEST_CASE("a C-SRAM instruction with constant operands is one store of constants") {
  const ScratchDir folder;
  run_csram_probe(folder);
  const auto stats = nlohmann::json::parse(read_file(folder / "stats.json"));
  // One for the address, two for the word, the store, and one of the region's two hints.
  CHECK(stats.at("regions").at("constant").at("instructions") <= 5);
}

TEST_CASE("only initialised data in the C-SRAM is loaded") {
  CHECK(bytes_loaded_below_ram(PQVP_SDK_PROBE) == 0);
  CHECK(bytes_loaded_below_ram(Image("efrodokem-640-aes-csram-paper").elf()) == 0);
  CHECK(bytes_loaded_below_ram(PQVP_CSRAM_PROBE) > kLineBytes);
  CHECK(bytes_loaded_below_ram(PQVP_CSRAM_PROBE) < 2 * kLineBytes);
}

TEST_CASE("too much data for the C-SRAM fails to link") {
  constexpr std::size_t kRoom = 256 * 1024 - kLineBytes;
  CHECK(link_with_buffer(kRoom).status == 0);
  const Outcome outcome = link_with_buffer(kRoom + 1);
  CHECK(outcome.status != 0);
  CHECK_THAT(outcome.err, contains("The data in the C-SRAM does not fit in CSRAM_SIZE"));
}

}  // namespace pqvp::test
