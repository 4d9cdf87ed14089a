#include "tests/rtl-cosim/mckeycutter/link_bench.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

// What the binding and lockstep do with RTL that does not fit, or misbehaves.
namespace pqvp::test::mckeycutter {

TEST_CASE("Mckeycutter's RTL refuses by name a size that it was not built for") {
  const BlockType& type = *find_block_type("mckeycutter");
  const auto refusal = [&](u64 array_size, u64 stages) {
    return refusal_from([&] {
      make_block(type, {{"array_size", array_size}, {"stages", stages}}, Implementation::Rtl,
                 plugin_path("mckeycutter"));
    });
  };
  CHECK_THAT(refusal(128, 64), contains("mckeycutter.array_size is 128, but it was built for 160"));
  CHECK_THAT(refusal(160, 40), contains("--set mckeycutter.stages=80, or build its sources with "
                                        "mckeycutter.parameters.Stages=40"));
  CHECK(refusal(160, 80) == "no refusal");
}

TEST_CASE("Mckeycutter's binding stops RTL that hangs or misuses its DMA") {
  const auto outcome = [](u32 behaviour, u32 ram_wait = 0) {
    LinkBench bench(Implementation::Rtl, {}, "unfit/mckeycutter");
    bench.ram_wait = [=](u32) { return ram_wait; };
    bench.write(MCKEYCUTTER_REG_COMMAND, behaviour);
    return mismatch_from([&] { bench.pass(4'000'000); });
  };
  CHECK_THAT(outcome(0x01), contains("hangs: its job has not ended"));
  CHECK_THAT(outcome(0x10), contains("hangs: it goes on making attempts"));
  CHECK_THAT(outcome(0x40), contains("hangs: its job has not ended"));
  CHECK_THAT(outcome(0x40, 1), contains("steady-request"));
  CHECK_THAT(outcome(0x60), contains("the dma port asks for 0x80200000, which is not in RAM"));
  CHECK_THAT(outcome(0xc0), contains("byte-enables"));
}

TEST_CASE("Mckeycutter's watchdog does not count the waits of RAM") {
  LinkBench bench(Implementation::Rtl);
  bench.ram_wait = [&](u32) { return bench.transfers == 1 ? 1'000'000 : 0; };
  CHECK(bench.run(sort_job(1, 2)) > 1'000'000);
}

TEST_CASE("Mckeycutter has waves in the platform's cycles of a job, and none while it is idle") {
  const u64 wanted = GENERATE(500, 1100, 2000);
  const ScratchDir folder;
  const u64 never_read = 0;
  const WaveWindow window{.cycle = &never_read, .first_cycle = wanted, .last_cycle = wanted + 10};
  WaveFile file{.path = [&] { return folder / "w.fst"; }};
  {
    LinkBench bench(Implementation::Rtl, {.wave_window = &window, .wave_file = &file});
    bench.pass(1000);
    bench.run(sort_job(64, 6));
    bench.pass(2000);
    bench.read(MCKEYCUTTER_REG_STATUS);
  }
  CHECK(std::filesystem::exists(folder / "w.fst") == (wanted == 1100));
}

TEST_CASE("lockstep catches a planted overflow in Mckeycutter's range check") {
  LinkBench bench(Implementation::Lockstep, {}, "planted/mckeycutter-overflow");
  Job job = sort_job(8, 2);
  job.source = LinkBench::kRam - 64;
  CHECK(mismatch_from([&] { bench.start(job); }) == "no mismatch");
  job.source = LinkBench::kRam - 4;
  CHECK_THAT(mismatch_from([&] { bench.start(job); }), contains("busy"));
}

}  // namespace pqvp::test::mckeycutter
