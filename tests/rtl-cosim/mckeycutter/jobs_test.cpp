#include <fmt/format.h>

#include "models/mckeycutter/activity.hpp"
#include "tests/rtl-cosim/mckeycutter/link_bench.hpp"
#include "tests/rtl-cosim/mckeycutter/shake_oracle.hpp"
#include "tests/support/catch.hpp"

// Sorts, registers and misuse, in each implementation.
namespace pqvp::test::mckeycutter {
namespace {

using enum Implementation;

constexpr u32 kRam = LinkBench::kRam;
constexpr u32 kRamEnd = LinkBench::kRamEnd;
constexpr u32 kStatus = MCKEYCUTTER_REG_STATUS;
constexpr u32 kBusy = MCKEYCUTTER_STATUS_BUSY;
constexpr u32 kDone = MCKEYCUTTER_STATUS_DONE;
constexpr u32 kError = MCKEYCUTTER_STATUS_ERROR;

constexpr u32 error(u32 cause) { return kError | cause << MCKEYCUTTER_STATUS_CAUSE_SHIFT; }

// Returns what the job must write.
std::string store_words(LinkBench& bench, const Job& job) {
  Dice dice(job.count + job.run_bits);
  std::vector<u32> words(job.count);
  for (u32& word : words) word = dice.operand();
  bench.store(job.source, bytes_of(words));
  return bytes_of(sorted_runs(words, job.run_bits));
}

u64 check_sort(LinkBench& bench, const Job& job) {
  CAPTURE(job.count, job.run_bits);
  const std::string expected = store_words(bench, job);
  bench.bytes_written = 0;
  const u64 cycles = bench.run(job);
  CHECK((bench.load(job.destination, expected.size()) == expected));
  CHECK(bench.bytes_written == expected.size());
  CHECK(bench.read(kStatus) == kDone);
  return cycles;
}

std::vector<Job> many_sorts() {
  std::vector<Job> jobs{sort_job(8192, 13), sort_job(4096, 12), sort_job(8191, 2), sort_job(1, 13)};
  for (u32 run_bits = 2; run_bits <= 11; ++run_bits) {
    for (const u32 count : {1U, 7U, 128U, 333U}) jobs.push_back(sort_job(count, run_bits));
  }
  return jobs;
}

Job with(Job job, u32 Job::* field, u32 value) {
  job.*field = value;
  return job;
}

Job batch_job(u32 keys, u32 seeds) {
  return with(with(key_job(MCKEYCUTTER_COMMAND_BATCH), &Job::count, keys), &Job::seeds, seeds);
}

// Jobs with the cause that stops them. Zero is for those that are just within a limit.
std::vector<std::pair<Job, u32>> borderline_jobs() {
  constexpr u32 kSet = MCKEYCUTTER_CAUSE_SET;
  constexpr u32 kCount = MCKEYCUTTER_CAUSE_COUNT;
  constexpr u32 kAddress = MCKEYCUTTER_CAUSE_ADDRESS;
  const Job key = key_job(MCKEYCUTTER_COMMAND_KEY);
  const Job secret = key_job(MCKEYCUTTER_COMMAND_SECRET, 4);
  const Job batch = batch_job(3, 5);
  const Job sort = sort_job(10, 3);
  const Job measure = with(batch_job(1024, 65536), &Job::command, 0x102);
  std::vector<std::pair<Job, u32>> jobs{{with(key, &Job::set, 5), kSet},
                                        {with(secret, &Job::set, 0x8000'0000), kSet},
                                        {with(batch_job(0, 0), &Job::set, 8), kSet},
                                        {with(sort, &Job::set, 5), 0},
                                        {measure, 0},
                                        {with(measure, &Job::source, kRam + 4), kAddress},
                                        {batch_job(0, 1), kCount},
                                        {batch_job(1025, 1), kCount},
                                        {batch_job(0x1'0001, 1), kCount},
                                        {batch_job(1, 0), kCount},
                                        {batch_job(1, 65537), kCount},
                                        {with(batch_job(1024, 1), &Job::set, 4), kAddress},
                                        {sort_job(0, 2), kCount},
                                        {sort_job(8193, 2), kCount},
                                        {sort_job(0x4000'0001, 2), kCount},
                                        {sort_job(1, 1), kCount},
                                        {sort_job(1, 14), kCount},
                                        {with(sort_job(1, 18), &Job::source, 1), kCount},
                                        {with(key, &Job::source, kRam + 2), kAddress},
                                        {with(key, &Job::destination, kRam + 1), kAddress},
                                        {with(sort, &Job::destination, kRam + 2), kAddress},
                                        {with(sort, &Job::public_key, 0), 0}};
  for (const u32 command : {0U, 6U, 0x100U, 0x103U, 0x104U, 0x105U, 0x201U, 0x8000'0001U}) {
    jobs.emplace_back(with(key_job(command), &Job::set, 9), MCKEYCUTTER_CAUSE_COMMAND);
  }
  for (const auto& [job, buffer, bytes] : {std::tuple{key, &Job::source, 32U},
                                           {key, &Job::destination, 8480U},
                                           {key, &Job::public_key, 261'120U},
                                           {with(key, &Job::set, 3), &Job::public_key, 1'047'319U},
                                           {secret, &Job::destination, 16'672U},
                                           {batch, &Job::source, 5 * 32U},
                                           {batch, &Job::destination, 3 * 8480U},
                                           {batch, &Job::public_key, 3 * 261'120U},
                                           {sort, &Job::source, 40U},
                                           {sort, &Job::destination, 40U}}) {
    const u32 step = buffer == &Job::public_key ? 1 : 4;
    jobs.emplace_back(with(job, buffer, kRamEnd - bytes), 0);
    for (const u32 address : {kRamEnd - bytes + step, kRam - step, 0U - step, 0U}) {
      jobs.emplace_back(with(job, buffer, address), kAddress);
    }
  }
  return jobs;
}

}  // namespace

TEST_CASE("Mckeycutter sorts many counts and runs") {
  const Implementation implementation = GENERATE(Model, Lockstep);
  const bool slow = GENERATE(false, true);
  LinkBench bench(implementation);
  if (slow) bench.ram_wait = cache_like_wait;
  const std::vector<Job> jobs = many_sorts();
  u64 words = 0;
  u64 cycles = 0;
  for (const Job& job : jobs) {
    cycles += check_sort(bench, job);
    words += job.count;
  }
  CHECK(bench.counter("sorts") == jobs.size());
  CHECK(bench.counter("dma_reads") == words);
  CHECK(bench.counter("dma_writes") == words);
  CHECK(bench.counter("busy_cycles") == cycles);
  CHECK(bench.transfers == 2 * words);
  bench.block().finish();
}

TEST_CASE("Mckeycutter sorts between buffers that overlap") {
  LinkBench bench(GENERATE(Model, Rtl, Lockstep));
  for (const u32 source : {kRam, kRam + 8, kRam + 16}) {
    check_sort(bench,
               with(with(sort_job(200, 8), &Job::destination, kRam + 8), &Job::source, source));
  }
}

TEST_CASE("Mckeycutter's RTL moves a word a cycle, and RAM's waits and stalls only delay it") {
  LinkBench bench(Rtl);
  const u64 calm = check_sort(bench, sort_job(512, 9));
  CHECK(check_sort(bench, sort_job(412, 9)) == calm - 2 * 100);
  bench.ram_wait = [](u32) { return 3; };
  CHECK(check_sort(bench, sort_job(512, 9)) == calm + 3 * 2 * 512);

  LinkBench stalled(Lockstep, {.stall_seed = 1, .compares_cycles = false});
  CHECK(check_sort(stalled, sort_job(512, 9)) > calm);
  CHECK(stalled.transfers == 2 * 512);
  const u64 before = stalled.cycle;
  for (u32 i = 0; i < 100; ++i) stalled.read(kStatus);
  CHECK(stalled.cycle > before + 100);
}

TEST_CASE("Mckeycutter's registers keep what they should, and take only aligned words") {
  LinkBench bench(GENERATE(Model, Rtl, Lockstep));
  const std::vector<u32> offsets{4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 44, 48, 0x4c, 0x810, 0xffc};
  for (const u32 offset : offsets) CHECK(bench.read(offset) == 0);
  for (const u32 offset : offsets) bench.write(offset, ~offset);

  std::array<u8, 3> bytes{1, 1, 1};
  for (const Access access : {Access::Read, Access::Write}) {
    for (const auto& [offset, size] : {std::pair{0U, 1U}, {12U, 2U}, {17U, 3U}, {0x803U, 1U}}) {
      CHECK(!bench.access(access, offset, std::span(bytes).first(size)));
      CHECK(bench.block().rejection_reason() == pqvp::mckeycutter::kRefusedAccess);
    }
  }

  std::vector<u32> state;
  for (const u32 offset : offsets) {
    const u32 expected = offset == 8 ? 1 : offset >= 12 && offset <= 36 ? ~offset : 0;
    CHECK(bench.read(offset) == expected);
    if (offset <= 44) state.push_back(expected);
  }
  CHECK(bench.read(MCKEYCUTTER_REG_COMMAND) == 0);
  CHECK(bench.block().save_state() == state);

  u32 seen = 0;
  CHECK(bench.block().memory_target()->debug_transfer(Access::Read, MCKEYCUTTER_BASE + 16,
                                                      {reinterpret_cast<u8*>(&seen), 4}));
  CHECK(seen == ~16U);
}

TEST_CASE("Mckeycutter refuses each misuse with its cause, and nothing just within a limit") {
  const Implementation implementation = GENERATE(Model, Rtl, Lockstep);
  auto bench = std::make_unique<LinkBench>(implementation);
  for (const auto& [job, cause] : borderline_jobs()) {
    INFO(fmt::format("command {:#x}, set {}, buffers {:#x} {:#x} {:#x}, counts {} {} {}",
                     job.command, job.set, job.source, job.destination, job.public_key, job.count,
                     job.seeds, job.run_bits));
    bench->start(job);
    CHECK(bench->read(kStatus) == (cause == 0 ? kBusy : error(cause)));
    if (cause == 0) {
      bench->block().finish();  // A run may end in the middle of a job.
      bench = std::make_unique<LinkBench>(implementation);
      continue;
    }
    CHECK(bench->block().worker()->next_event() == kNever);
    bench->pass(100);
    CHECK(bench->transfers == 0);
    CHECK(bench->counter("jobs") == 0);
    bench->write(kStatus, kError);
    CHECK(bench->read(kStatus) == 0);
  }
}

TEST_CASE("a write to a busy Mckeycutter is an error that does not harm its job") {
  LinkBench bench(GENERATE(Model, Rtl, Lockstep));
  const Job job = sort_job(1000, 10);
  const u64 undisturbed = check_sort(bench, job);
  bench.store(job.destination, std::string(4000, LinkBench::kUnwritten));

  const std::string expected = store_words(bench, job);
  bench.start(job);
  const u64 first = bench.cycle;
  for (const u32 offset : {0U, 12U, 16U, 20U, 24U, 28U, 32U, 36U}) {
    const u32 before = bench.read(offset);
    bench.write(kStatus, ~0U);
    CHECK(bench.read(kStatus) == kBusy);
    bench.write(offset, MCKEYCUTTER_COMMAND_SORT);
    CHECK(bench.read(kStatus) == (kBusy | error(MCKEYCUTTER_CAUSE_BUSY)));
    CHECK(bench.read(offset) == before);
    bench.pass(450);
  }
  bench.wait();
  CHECK(bench.cycle - first == undisturbed);
  CHECK(bench.read(kStatus) == (kDone | error(MCKEYCUTTER_CAUSE_BUSY)));
  CHECK((bench.load(job.destination, expected.size()) == expected));
  CHECK(bench.counter("sorts") == 2);

  bench.write(MCKEYCUTTER_REG_COMMAND, 0);
  CHECK(bench.read(kStatus) == (kDone | error(MCKEYCUTTER_CAUSE_COMMAND)));
  bench.start(job);
  CHECK(bench.read(kStatus) == kBusy);
}

TEST_CASE("Mckeycutter's wipe takes a fixed time, needs no arguments and spoils no later job") {
  LinkBench bench(GENERATE(Model, Rtl, Lockstep));
  const u64 cycles = check_sort(bench, sort_job(333, 5));
  bench.transfers = 0;
  CHECK(bench.run({MCKEYCUTTER_COMMAND_WIPE, ~0U, 1, 1, 1, ~0U, ~0U, ~0U}) == 18'307);
  CHECK(bench.transfers == 0);
  CHECK(bench.read(kStatus) == kDone);
  CHECK(bench.counter("jobs") == 2);
  CHECK(bench.counter("dma_reads") == 333);
  CHECK(check_sort(bench, sort_job(333, 5)) == cycles);
}

TEST_CASE("Mckeycutter's interrupt follows DONE, ERROR and ENABLE") {
  LinkBench bench(GENERATE(Model, Rtl, Lockstep));
  const auto after = [&](u32 offset, u32 value) {
    bench.write(offset, value);
    return bench.block().interrupt();
  };
  bench.run(sort_job(300, 9));
  CHECK(!after(MCKEYCUTTER_REG_ENABLE, 2));
  CHECK(after(MCKEYCUTTER_REG_ENABLE, 1));
  CHECK(after(kStatus, kError));
  CHECK(!after(kStatus, kDone));
  CHECK(after(MCKEYCUTTER_REG_COMMAND, 0));
  CHECK(after(kStatus, kDone));
  CHECK(!after(MCKEYCUTTER_REG_COMMAND, MCKEYCUTTER_COMMAND_SORT));
  // Polling in every cycle also covers the job's last cycle.
  while (bench.read(kStatus) == kBusy) {
    if (bench.block().interrupt() == bench.block().busy()) FAIL("it does not rise with DONE");
  }
  CHECK(bench.block().interrupt());
  CHECK(!after(MCKEYCUTTER_REG_ENABLE, 0));
}

TEST_CASE("Mckeycutter's state moves between any two implementations") {
  LinkBench from(GENERATE(Model, Rtl));
  LinkBench to(GENERATE(Model, Rtl, Lockstep));
  const Job job = sort_job(300, 5);
  from.write(MCKEYCUTTER_REG_ENABLE, 1);
  from.run(job);
  from.block().finish();
  to.block().load_state(from.block().save_state());
  CHECK(to.block().interrupt());

  const std::string expected = store_words(to, job);
  to.write(MCKEYCUTTER_REG_COMMAND, job.command);
  to.wait();
  CHECK((to.load(job.destination, expected.size()) == expected));
  CHECK(to.block().save_state() == from.block().save_state());
}

}  // namespace pqvp::test::mckeycutter
