// What a user is told about a plug-in or a setting that does not fit.
#include <fcntl.h>
#include <unistd.h>

#include <cstdio>

#include "models/common/errors.hpp"
#include "rtl-cosim/harness/rtl_instance.hpp"
#include "tests/rtl-cosim/tyrca_bench.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace pqvp::test {
namespace {

template <typename Action>
std::string output_of(std::FILE* stream, Action action) {
  const ScratchDir scratch;
  const std::string path = scratch / "output";
  std::fflush(stream);
  const int original = dup(fileno(stream));
  const int file = creat(path.c_str(), 0600);
  dup2(file, fileno(stream));
  action();
  std::fflush(stream);
  dup2(original, fileno(stream));
  close(file);
  close(original);
  return read_file(path);
}

const BlockType& tyrca() { return *find_block_type("tyrca"); }

std::string refusal_of(const std::filesystem::path& plugin, const BlockType& type = tyrca()) {
  return refusal_from(
      [&] { make_block(type, default_settings(type.settings), Implementation::Rtl, plugin); });
}

TEST_CASE("A missing or unfit plug-in is refused with the file and the reason") {
  const auto [name, reason] = GENERATE(table<std::string, std::string>({
      {"absent", "does not exist; check the path, or build the bundled one"},
      {"unfit/library", "not a pqvp plug-in"},
      {"unfit/version", "interface version 3, and this pqvp needs 2"},
      {"unfit/ports", "the model has 54 words of state, and its STATE has 1"},
  }));
  CHECK_THAT(refusal_of(plugin_path(name)), contains(plugin_path(name)) && contains(reason));
}

TEST_CASE("A file or folder that is no library is refused as a plug-in") {
  const ScratchDir scratch;
  write_file(scratch / "tyrca.sv", "module tyrca; endmodule\n");
  CHECK_THAT(refusal_of(scratch / "tyrca.sv"), contains("does not load"));
  CHECK_THAT(refusal_of(scratch.path()), contains("does not load"));
}

TEST_CASE("A plug-in is refused for another block") {
  CHECK_THAT(refusal_from([] { const RtlInstance rtl("other", plugin_path()); }),
             contains("it was built for tyrca"));
  CHECK_THAT(refusal_of(plugin_path(), {.name = "other"}), contains("other has no RTL"));
}

TEST_CASE("A port of the wrong width or direction is refused by name") {
  RtlInstance rtl("tyrca", plugin_path("unfit/ports"));
  CHECK_THAT(refusal_from([&] { rtl.input<u8>("absent_i"); }), contains("lacks the port absent_i"));
  CHECK_THAT(refusal_from([&] { rtl.input<u8>("narrow_i"); }),
             contains("narrow_i is an input of width 7 and must be an input of width 8"));
  CHECK_THAT(refusal_from([&] { rtl.output<u8, 7>("narrow_i"); }),
             contains("must be an output of width 7"));
}

TEST_CASE("State of the wrong size is refused") {
  CHECK_THAT(refusal_from([] { TyrcaBench(Implementation::Lockstep, "unfit/ports"); }),
             contains("the model has 54 words of state, and its STATE has 1"));
  TyrcaBench bench(Implementation::Rtl);
  CHECK_THAT(refusal_from([&] { bench.block().load_state(std::vector<u32>(53)); }),
             contains("54 words of state, not 53"));
}

TEST_CASE("A setting that the plug-in lacks is refused by name") {
  Settings settings = default_settings(tyrca().settings);
  settings.at("keccak_rounds_per_cycle") = 2;
  const auto implementation = GENERATE(Implementation::Rtl, Implementation::Lockstep);
  CHECK_THAT(refusal_from([&] { make_block(tyrca(), settings, implementation, plugin_path()); }),
             contains("tyrca.keccak_rounds_per_cycle = 2") &&
                 contains("built with -GKeccakRoundsPerCycle=2"));
  CHECK_NOTHROW(make_block(tyrca(), settings, Implementation::Model, {}));
}

TEST_CASE("A plug-in in the working folder loads by its bare name") {
  const std::filesystem::path previous = std::filesystem::current_path();
  std::filesystem::current_path(PQVP_PLUGIN_DIR);
  CHECK(refusal_of("tyrca.so") == "no refusal");
  std::filesystem::current_path(previous);
}

TEST_CASE("Reset reaches a register whose clock is gated off") {
  CHECK(RtlInstance("tyrca", plugin_path("unfit/ports")).output<u32>("gated_o") == 0x600d);
}

TEST_CASE("An output follows an input and the state without a clock edge") {
  RtlInstance rtl("tyrca", plugin_path("unfit/ports"));
  const u32& sum = rtl.output<u32>("sum_o");
  rtl.release_reset();
  rtl.settle();
  CHECK(sum == 0x600d);
  rtl.input<u8, 7>("narrow_i") = 2;
  rtl.settle();
  CHECK(sum == 0x600f);
  rtl.load_state(std::vector<u32>{0x100});
  rtl.settle();
  CHECK(sum == 0x102);
}

TEST_CASE("RTL finds the plusargs that it is given, and goes on without any") {
  const auto seen_with = [](const std::vector<std::string>& plusargs) {
    return RtlInstance("tyrca", plugin_path("unfit/ports"), {.plusargs = plusargs})
        .output<u32>("plusarg_o");
  };
  CHECK(seen_with({"+other", "+n=7"}) == 7);
  CHECK(seen_with({}) == ~0U);
}

TEST_CASE("RTL prints to standard error only, and cannot end the process") {
  RtlInstance rtl("tyrca", plugin_path("unfit/ports"));
  const auto cycle = [&] {
    rtl.settle();
    rtl.clock_edge();
  };
  rtl.release_reset();
  rtl.input<u8, 7>("narrow_i") = 42;
  std::string errors;
  CHECK(output_of(stdout, [&] { errors = output_of(stderr, cycle); }).empty());
  CHECK(errors == "narrow_i is 42\n");

  rtl.input<u8, 1>("finish_i") = 1;
  CHECK_THROWS_AS(cycle(), Mismatch);
  CHECK_THROWS_WITH(cycle(), contains("$finish"));
}

}  // namespace
}  // namespace pqvp::test
