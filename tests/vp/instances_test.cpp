#include <fmt/format.h>

#include "models/common/errors.hpp"
#include "models/verification/dice.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "vp/config/memory_map.hpp"
#include "vp/config/merged_file.hpp"
#include "vp/config/platform_checks.hpp"
#include "vp/config/platform_file.hpp"

// The instances of a platform file, its bases, and how they must fit together.
namespace pqvp {
namespace {

using test::contains;

PlatformConfig chip(const std::string& text, const std::vector<std::string>& assignments = {}) {
  PlatformConfig config;
  apply_platform_text(text, "chip.toml", config);
  config.override_with(assignments);
  check_platform(config);
  return config;
}

std::string memory_table(std::string_view name, u64 address, u64 size) {
  return fmt::format("[{}]\ntype = 'memory'\naddress = {}\nsize = {}\n", name, address, size);
}

}  // namespace

TEST_CASE("any table is an instance, which --set reaches and can create") {
  const PlatformConfig config =
      chip(memory_table("flash", 0x20000000, 4096) + "writable = false\n" +
               "[modem]\ntype = 'uart'\naddress = 0x40001000\n[uart]\ninterrupt = 5\n",
           {"flash.wait_states=3", "tcm.size=1KiB", "tcm.address=0", "tcm.type=memory"});
  const std::vector<MemoryConfig> memories = memories_of(config);
  REQUIRE(memories.size() == 3);
  CHECK(memories[0].name == "ram");
  CHECK(memories[1].range == AddressRange{0x20000000, 4096});
  CHECK((memories[1].wait_states == 3 && memories[1].ports == 2 && !memories[1].writable));
  CHECK(memories[2].range == AddressRange{0, 1024});

  std::vector<DeviceConfig> uarts = devices_of(config);
  std::erase_if(uarts, [](const DeviceConfig& device) { return device.type != "uart"; });
  REQUIRE(uarts.size() == 2);
  CHECK((uarts[0].name == "uart" && uarts[0].interrupt == 5));
  CHECK((uarts[1].name == "modem" && uarts[1].interrupt == 0));
}

TEST_CASE("without ram, the first writable memory is the main one") {
  CHECK(ram_of(chip("[ram]\nenabled = false\n" + memory_table("rom", 0, 64) + "writable = false\n" +
                    memory_table("sram", 4096, 64) + memory_table("backup", 8192, 64))) ==
        AddressRange{4096, 64});
}

TEST_CASE("instances that do not fit together are refused, with their names and the line") {
  const std::string flash = memory_table("flash", 0x20000000, 4096);
  const std::pair<std::string, std::vector<std::string>> mistakes[] = {
      {flash + "[uart]\naddress = 0x20000f00", {"chip.toml:6", "flash", "uart", "overlaps"}},
      {memory_table("low", 0x7ffffff0, 32), {"low (0x7ffffff0-0x8000000f)", "ram (0x8"}},
      {"[csram]\n[trng]\naddress = 0x47ffff00", {"chip.toml:3", "csram", "trng"}},
      {"[second]\ntype = 'csram'\n[csram]", {"second", "csram", "overlaps"}},
      {"[ram]\naddress = 0xf8000010", {"chip.toml:2", "past 0xffffffff"}},
      {"[ram]\naddress = 0x100000000", {"chip.toml:2", "range"}},
      {"[uart]\naddress = 0x10000002", {"chip.toml:2", "multiple of 16"}},
      {"[mckeycutter]\ninterrupt = 10", {"chip.toml:2", "uart and mckeycutter", "interrupt 10"}},
      {"[uart]\ninterrupt = 96", {"chip.toml:2", "0 to 95"}},
      {"[plic]\nenabled = false\n[uart]\ninterrupt = 3", {"chip.toml:4", "uart", "no plic"}},
      {"[tyrca]\n[other]\ntype = 'tyrca'", {"chip.toml:2", "tyrca and other", "opcode"}},
      {"[timer]\ntype = 'clint'", {"clint and timer", "one timer"}},
      {"[hart1]\ntype = 'core'", {"chip.toml:2", "hart1", "one hart"}},
      {"[core]\nreset = 0x1000", {"chip.toml:2", "0x00001000", "no memory", "RAM"}},
      {"[core]\nreset = 0x10000000", {"no memory"}},
      {"[core]\nreset = 0x80000001", {"odd"}},
      {"[ram]\nenabled = false", {"chip.toml:2", "no memory"}},
      {"[flash]\ntype = 'memory'\nsize = 64", {"chip.toml:1", "flash.address"}},
      {"[flash]\naddress = 0", {"chip.toml:1", "needs a type"}},
      {"[flash]\ntype = 'memroy'", {"chip.toml:2", "did you mean 'memory'"}},
      {"[uart]\ntype = 'trng'", {"chip.toml:2", "cannot change"}},
      {"['a.b']\ntype = 'uart'", {"'a.b' cannot be a name"}},
      {"[uart-1]\ntype = 'uart'", {"cannot be a name"}},
      {"[1st]\ntype = 'uart'", {"cannot be a name"}},
      {"[all]\ntype = 'uart'", {"reserved"}},
      {"[UART]\ntype = 'uart'", {"only in case"}},
      {"[icache]\nsize = 16\nline_size = 32", {"chip.toml:3", "line_size"}},
      {memory_table("a", 0x20000000, 1 << 30) + memory_table("b", 0xc0000000, 1 << 30), {"2 GiB"}},
  };
  for (const auto& [text, parts] : mistakes) {
    INFO(text);
    for (const std::string& part : parts) CHECK_THROWS_WITH(chip(text), contains(part));
  }
}

TEST_CASE("what only touches, or has been left out, does not clash") {
  CHECK_NOTHROW(chip(memory_table("low", 0x7ffffff0, 16) + memory_table("top", 0xfffffff0, 16)));
  CHECK_NOTHROW(chip("[ram]\naddress = 0x10000000\n[uart]\nenabled = false"));
  CHECK_NOTHROW(chip("[clint]\nenabled = false\n[timer]\ntype = 'clint'"));
  for (const DeviceConfig& device : devices_of(chip("[plic]\nenabled = false"))) {
    CHECK(device.interrupt == 0);
  }
}

TEST_CASE("a platform can add 64 instances") {
  std::string text;
  for (u32 i = 0; i < 64; ++i) text += memory_table(fmt::format("m{}", i), 16 * i, 16);
  CHECK(memories_of(chip(text)).size() == 65);
  CHECK_THROWS_WITH(chip(text + memory_table("more", 4096, 16)), contains("at most 64"));
}

TEST_CASE("random ranges are refused exactly if they share a byte") {
  Dice dice(15);
  int refused = 0;
  for (int round = 0; round < 300; ++round) {
    const u32 origin = dice.pick({0U, 0xfffffc00U});
    std::vector<int> users(1024);
    std::string text;
    for (const char* const name : {"a", "b", "c"}) {
      const u32 first = 16 * dice.below(48);
      const u32 size = 16 + dice.below(241);
      for (u32 at = first; at < first + size; ++at) ++users[at];
      text += memory_table(name, origin + first, size);
    }
    INFO(text);
    if (std::ranges::max(users) == 1) {
      REQUIRE_NOTHROW(chip(text));
    } else {
      REQUIRE_THROWS_WITH(chip(text), contains("overlaps"));
      ++refused;
    }
  }
  CHECK((refused > 50 && refused < 250));
}

TEST_CASE("a base is found from the file that names it, and may not loop") {
  const test::ScratchDir folder;
  std::filesystem::create_directory(folder / "family");
  test::write_file(folder / "board.toml", "base = 'family/chip.toml'\n[flash]\nsize = 128");
  test::write_file(folder / "family/chip.toml", "base = 'die.toml'\n[flash]\nwait_states = 2");
  test::write_file(folder / "family/die.toml", memory_table("flash", 0, 64));
  std::filesystem::create_symlink("family/chip.toml", folder / "link.toml");
  const MemoryConfig flash = memories_of(load_platform(folder / "board.toml")).at(1);
  CHECK((flash.range.size == 128 && flash.wait_states == 2));
  CHECK(memories_of(load_platform(folder / "link.toml")).at(1).range.size == 64);

  test::write_file(folder / "family/die.toml", "\nbase = '../family/./chip.toml'");
  CHECK_THROWS_WITH(load_platform(folder / "board.toml"),
                    contains("die.toml:2") && contains("loop") && contains("chip.toml -> ") &&
                        !contains("board.toml"));
  test::write_file(folder / "family/die.toml", "base = 'gone.toml'");
  CHECK_THROWS_WITH(load_platform(folder / "board.toml"),
                    contains("die.toml:1") && contains("family/gone.toml"));
}

TEST_CASE("a chain has at most 16 bases") {
  const test::ScratchDir folder;
  test::write_file(folder / "0.toml", "[trng]");
  for (int i = 1; i <= 17; ++i) {
    test::write_file(folder / fmt::format("{}.toml", i), fmt::format("base = '{}.toml'", i - 1));
  }
  CHECK(load_platform(folder / "16.toml").section("trng").enabled());
  CHECK_THROWS_WITH(load_platform(folder / "17.toml"), contains("16 files"));
}

TEST_CASE("a merged file gives the same settings") {
  const PlatformConfig config = chip(
      memory_table("flash", 0, 100) + "[zuart]\ntype = 'uart'\n[auart]\ntype = 'uart'\n" +
          "address = 0x1000\n[uart]\nenabled = false\n[plic]\nenabled = false\n" +
          "[trng]\nseed = 0x7fffffffffffffff\nfail_after = 'never'\n[clint]\nfrequency = 32768",
      {"core.isa=rv32imc_zbb", "core.timing=single-cycle", "core.reset=2", "ram.size=1.5MiB"});
  const PlatformConfig again = chip(merged_platform_file(config));
  REQUIRE(again.sections().size() == config.sections().size());
  for (std::size_t i = 0; i < config.sections().size(); ++i) {
    CHECK(again.sections()[i].name == config.sections()[i].name);
    CHECK(again.sections()[i].values == config.sections()[i].values);
  }
  CHECK(config.value("trng", "seed") == 0x7fffffffffffffff);
  CHECK(config.instances_of("uart").front()->name == "zuart");
}

}  // namespace pqvp
