#include <fmt/ranges.h>

#include "rtl-cosim/verify/verifier.hpp"
#include "tests/rtl-cosim/mckeycutter/link_bench.hpp"
#include "tests/rtl-cosim/mckeycutter/shake_oracle.hpp"
#include "tests/support/catch.hpp"

// Mckeycutter with `sorter_only`, in each implementation.
namespace pqvp::test::mckeycutter {
namespace {

constexpr auto kSorterPlugin = "variants/mckeycutter-sorter";

LinkBench sorter_bench() {
  return LinkBench(GENERATE(Implementation::Model, Implementation::Rtl, Implementation::Lockstep),
                   {}, kSorterPlugin, {{"sorter_only", 1}});
}

}  // namespace

TEST_CASE("Mckeycutter's sorter alone sorts as the whole block does, before and after a wipe") {
  const Job job = sort_job(8191, 12);
  Dice dice(1);
  std::vector<u32> words(job.count);
  for (u32& word : words) word = dice.word();
  const std::string sorted = bytes_of(sorted_runs(words, job.run_bits));
  const u64 cycles = LinkBench(Implementation::Model).run(job);

  LinkBench bench = sorter_bench();
  bench.store(job.source, bytes_of(words));
  for (int round = 0; round < 2; ++round) {
    CHECK(bench.run(job) == cycles);
    CHECK((bench.load(job.destination, sorted.size()) == sorted));
    bench.store(job.destination, std::string(sorted.size(), 0));
    CHECK(bench.run({MCKEYCUTTER_COMMAND_WIPE}) == 4'103);
    CHECK(bench.read(MCKEYCUTTER_REG_STATUS) == MCKEYCUTTER_STATUS_DONE);
  }
}

TEST_CASE("Mckeycutter's sorter alone refuses every key job as an unknown command") {
  constexpr u32 kMeasure = MCKEYCUTTER_COMMAND_MEASURE;
  LinkBench bench = sorter_bench();
  for (const u32 command : std::initializer_list<u32>{
           MCKEYCUTTER_COMMAND_KEY, MCKEYCUTTER_COMMAND_BATCH, MCKEYCUTTER_COMMAND_SECRET,
           MCKEYCUTTER_COMMAND_KEY | kMeasure, MCKEYCUTTER_COMMAND_BATCH | kMeasure}) {
    for (const u32 set : {0U, 5U}) {
      CAPTURE(command, set);
      Job job = key_job(command, set);
      job.count = job.seeds = 1;
      bench.start(job);
      CHECK(
          bench.read(MCKEYCUTTER_REG_STATUS) ==
          (MCKEYCUTTER_STATUS_ERROR | MCKEYCUTTER_CAUSE_COMMAND << MCKEYCUTTER_STATUS_CAUSE_SHIFT));
      bench.write(MCKEYCUTTER_REG_STATUS, MCKEYCUTTER_STATUS_ERROR);
    }
  }
  CHECK(bench.transfers == 0);
  CHECK(bench.counter("jobs") == 0);
}

TEST_CASE("Mckeycutter's RTL must have the units that sorter_only names") {
  CHECK_THAT(refusal_from([] { LinkBench(Implementation::Rtl, {}, kSorterPlugin); }),
             contains("mckeycutter.sorter_only is false, but it was built for true"));
  CHECK_THAT(
      refusal_from([] { LinkBench(Implementation::Rtl, {}, "mckeycutter", {{"sorter_only", 1}}); }),
      contains("mckeycutter.parameters.SorterOnly=1"));
}

TEST_CASE("Mckeycutter's sorter alone passes verification with every coverage point hit") {
  using enum verify::Drive;
  const BlockType* const type = find_block_type("mckeycutter");
  verify::Verifier verifier({.type = type,
                             .settings = type->settings_with({{"sorter_only", 1}}),
                             .plugin = plugin_path(kSorterPlugin)},
                            1);
  const verify::Report report = verifier.run(verifier.default_steps(), {Calm, Stalls, BackToBack});
  CHECK((report.failure ? report.failure->message : "passes") == "passes");
  CHECK(fmt::format("{}", report.coverage.missed()) == "[]");
  CHECK_THAT(fmt::format("{}", report.coverage.exercised()), contains("refused KEY"));
}

}  // namespace pqvp::test::mckeycutter
