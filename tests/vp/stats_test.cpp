#include <fmt/format.h>

#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"

namespace pqvp::test {
namespace {

const std::string kRegionMacros = R"(
    .macro begin name
    .data
  7: .asciz "\name"
    .text
    la t6, 7b
    slti x0, t6, 1
    .endm
    .macro end
    slti x0, x0, 2
    .endm
)";

}  // namespace

TEST_CASE("regions nest into paths, include their children and add up over their calls") {
  const Run run = GuestProgram::assembly(kRegionMacros + R"(
    begin outer
    begin inner; nop; nop; nop; end
    begin inner; mulh a1, a1, a1; sw a1, 0(sp); end
    end
    begin unfinished
  )")
                      .run({"--platform", "bare"});
  const nlohmann::json& regions = run.stats.at("regions");
  const nlohmann::json& inner = regions.at("outer/inner");
  CHECK(inner.at("calls") == 2);
  CHECK(inner.at("cycles") == 9);
  CHECK(inner.at("last_cycles") == 6);
  CHECK(inner.at("instructions") == 5);
  CHECK(inner.at("counters").at("core").at("stores") == 1);
  CHECK(regions.at("outer").at("cycles") == 9 + 2 * 4);
  CHECK(regions.at("unfinished").at("calls") == 1);
  CHECK_THAT(run.err, contains("outer") && contains("17 cycles"));
}

TEST_CASE("a region is known by its path, wherever and however often its name is written") {
  const Run run = GuestProgram::assembly(kRegionMacros + R"(
    begin a; begin b; end; end
    begin a/b; end
    begin b; end
    la s0, name
    slti x0, s0, 1; end
    li t0, 'b'; sb t0, 0(s0)
    slti x0, s0, 1; end
    .data
  name: .asciz "c"
  )")
                      .run();
  const nlohmann::json& regions = run.stats.at("regions");
  CHECK(regions.size() == 4);
  CHECK(regions.at("a/b").at("calls") == 2);
  CHECK(regions.at("b").at("calls") == 2);
  CHECK(regions.at("c").at("calls") == 1);
}

TEST_CASE("the regions in the stats have every counter, and the layout of the rest") {
  const GuestProgram program =
      GuestProgram::assembly(kRegionMacros + "begin outer; begin inner; nop; end; end");
  const ScratchDir folder;
  for (const std::string platform : {"bare", "pqc", "mcu"}) {
    const std::string path = folder / "stats.json";
    REQUIRE(run_pqvp({"run", program.elf(), "--platform", platform, "--stats", path}).status == 0);
    const std::string text = read_file(path);
    const auto stats = nlohmann::ordered_json::parse(text);
    CHECK(text == stats.dump(2) + "\n");
    const auto& counters = stats.at("regions").at("outer/inner").at("counters");
    for (const auto& [name, block] : stats.at("blocks").items()) {
      CHECK(counters.at(name).size() == block.at("counters").size());
    }
  }
}

TEST_CASE("misused regions get a warning, and their names stay text") {
  const Run run = GuestProgram::assembly(kRegionMacros + R"(
    end
    slti x0, x0, 1; end
    la t0, odd; slti x0, t0, 1; end
    li s0, 100
  1: begin deep; addi s0, s0, -1; bnez s0, 1b
    .data
  odd: .byte 0x1b, '"', 0xff, 0xc3, 0xa9, 0
  )")
                      .run();
  CHECK(run.status == 0);
  CHECK(run.stats.at("regions").contains("\\x1b\"\\xffé"));
  CHECK(run.stats.at("regions").size() == 2 + 64);
  CHECK_THAT(run.err, contains("none is open") && contains("no region name") &&
                          contains("64 levels") && !contains("\x1b"));
}

TEST_CASE("the stats say enough to repeat the run") {
  const GuestProgram program = GuestProgram::assembly("");
  const nlohmann::json stats =
      program.run({"--platform", "tyrca", "--set", "ram.size=2MiB", "--", "a b", "--c"}).stats;
  CHECK(stats.at("format") == 1);
  CHECK("pqvp " + stats.at("version").get<std::string>() + "\n" == run_pqvp({"--version"}).out);
  CHECK(run_program({"sha256sum", program.elf()}).out.substr(0, 64) ==
        stats["firmware"]["sha256"].get<std::string>());
  CHECK(stats.at("arguments") == nlohmann::json::array({"a b", "--c"}));
  CHECK(stats.at("settings").at("ram").at("size") == 2 << 20);
  CHECK(stats.at("blocks").at("tyrca").at("implementation") == "model");

  std::vector<std::string> again = {"--platform", "bare"};
  for (const auto& [block, values] : stats.at("settings").items()) {
    for (const auto& [key, value] : values.items()) {
      if (key != "enabled" && !values.value("enabled", true)) continue;
      again.insert(again.end(), {"--set", fmt::format("{}.{}={}", block, key, value.dump())});
    }
  }
  CHECK(program.run(again).stats.at("cycles") == stats.at("cycles"));
}

TEST_CASE("an older stats file outlives a run that is refused") {
  const ScratchDir folder;
  write_file(folder / "stats.json", "older");
  const GuestProgram program = GuestProgram::assembly("");
  const auto run = [&](const char* host_dir) {
    return run_pqvp(
        {"run", program.elf(), "--stats", folder / "stats.json", "--host-dir", host_dir});
  };
  CHECK(run("/no/such/folder").status == 125);
  CHECK(read_file(folder / "stats.json") == "older");
  CHECK(run(".").status == 0);
  CHECK_THAT(read_file(folder / "stats.json"), contains("\"cycles\""));
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("list and describe show what there is") {
  CHECK_THAT(run_pqvp({"list"}).out,
             contains("  bare ") && contains("  pqc ") && contains("  tyrca "));
  CHECK_THAT(run_pqvp({"describe", "--platform", "bare", "--set", "ram.size=0x100000"}).out,
             contains("0x80000000-0x800fffff  RAM") && contains("ram.size = 1 MiB") &&
                 contains("[bytes: 4 KiB to 1 GiB]") && contains("tyrca.enabled = false"));
}

}  // namespace pqvp::test
