#include <cstring>

#include "models/mckeycutter/mckeycutter.hpp"
#include "models/mckeycutter/public_key.hpp"
#include "models/verification/sequence.hpp"

namespace pqvp::mckeycutter {
namespace {

constexpr u64 kLongerThanAnyJob = 1'000'000'000;
constexpr u32 kRamBytes = 0x20'0000;

// How an attempt ends.
enum class Fate : u8 { Key, Singular, EqualSortKeys, Secret };

// A key takes the RTL seconds. So an episode has one such job, the episodes take them in turn, and
// each seed is searched for to give the job a known course.
struct KeyCase {
  u32 command;
  u32 set;
  u32 keys;
  std::vector<Fate> fates;
};

const std::vector<KeyCase>& key_cases() {
  using enum Fate;
  constexpr u32 kMeasure = MCKEYCUTTER_COMMAND_MEASURE;
  static const std::vector<KeyCase> kCases = {
      {MCKEYCUTTER_COMMAND_KEY, 0, 1, {Key}},
      {MCKEYCUTTER_COMMAND_SECRET, 1, 1, {EqualSortKeys}},
      {MCKEYCUTTER_COMMAND_SECRET, 2, 1, {Secret}},
      {MCKEYCUTTER_COMMAND_BATCH, 0, 2, {Singular, Key, EqualSortKeys, Key, Key}},
      {MCKEYCUTTER_COMMAND_KEY, 3, 1, {Key}},
      {MCKEYCUTTER_COMMAND_SECRET, 4, 1, {Secret}},
      {MCKEYCUTTER_COMMAND_KEY | kMeasure, 0, 1, {Key}},
      {MCKEYCUTTER_COMMAND_BATCH | kMeasure, 0, 1, {EqualSortKeys, Singular}},
  };
  return kCases;
}

class Jobs {
 public:
  explicit Jobs(Sequence& sequence) : sequence_(sequence) {
    ram_ = {dice_.pick({0x8000'0000U, dice_.below(~0U - kRamBytes) & ~3U}), kRamBytes};
  }

  void write() {
    while (sequence_.steps.size() < 700) {
      const u32 kind = dice_.below(10);
      kind < 3 ? sort() : kind < 8 ? misuse() : touch_registers();
    }
    // Each round is shifted, so that a case meets calm and stalled episodes alike in a long run.
    const std::vector<KeyCase>& cases = key_cases();
    if (!is_sorter_only(sequence_.settings)) {
      make_keys(cases[(sequence_.number + sequence_.number / cases.size()) % cases.size()]);
    }
    wipe();
    sort();
    for (int i = 0; i < 24; ++i) start_legal_job();
  }

 private:
  void start(const Request& job) {
    sequence_.store(MCKEYCUTTER_REG_SET, job.set);
    sequence_.store(MCKEYCUTTER_REG_SOURCE, job.source);
    sequence_.store(MCKEYCUTTER_REG_DESTINATION, job.destination);
    sequence_.store(MCKEYCUTTER_REG_PUBLIC_KEY, job.public_key);
    sequence_.store(MCKEYCUTTER_REG_COUNT, job.count);
    sequence_.store(MCKEYCUTTER_REG_SEEDS, job.seeds);
    sequence_.store(MCKEYCUTTER_REG_RUN_BITS, job.run_bits);
    sequence_.store(MCKEYCUTTER_REG_COMMAND, job.command);
    sequence_.load(MCKEYCUTTER_REG_STATUS);
  }

  void finish() {
    dice_.one_in(3) ? sequence_.poll(MCKEYCUTTER_REG_STATUS, 2000) : sequence_.idle(1);
    sequence_.await(kLongerThanAnyJob);
    for (const u32 offset :
         {MCKEYCUTTER_REG_STATUS, MCKEYCUTTER_REG_KEYS, MCKEYCUTTER_REG_ATTEMPTS}) {
      sequence_.load(offset);
    }
    if (dice_.one_in(2)) sequence_.store(MCKEYCUTTER_REG_STATUS, dice_.word());
  }

  void touch_registers() {
    for (int i = 0; i < 3; ++i) {
      u32 offset = 4 * dice_.below(14);
      if (dice_.one_in(6)) offset ^= 0x40U << dice_.below(6);
      const u32 size = dice_.one_in(8) ? 1 + dice_.below(3) : 4;
      offset += dice_.below(5 - size);
      // No command has this bit.
      const u32 value = dice_.operand() | (offset == MCKEYCUTTER_REG_COMMAND ? 0x80 : 0);
      if (dice_.chance(70)) sequence_.store(offset, value, size);
      sequence_.load(offset, size);
    }
    sequence_.load(MCKEYCUTTER_REG_STATUS);
  }

  // Within some sixteenths of RAM, from the `part`-th on: at their start, their end, or anywhere.
  u32 place(u32 bytes, u32 part, u32 parts = 16) {
    const u32 room = kRamBytes / 16 * parts - bytes;
    return ram_.base + kRamBytes / 16 * part + (dice_.pick({0U, room, dice_.below(room)}) & ~3U);
  }

  void sort() {
    Request job{
        .command = MCKEYCUTTER_COMMAND_SORT, .set = dice_.operand(), .seeds = dice_.operand()};
    const bool is_long = !has_sorted_;
    has_sorted_ = true;
    job.run_bits = dice_.between(MCKEYCUTTER_MIN_RUN_BITS, is_long ? MCKEYCUTTER_MAX_RUN_BITS : 9);
    job.count = is_long ? MCKEYCUTTER_MAX_WORDS - dice_.below(2) * dice_.below(5000)
                        : dice_.pick({1U, 1 + dice_.below(9), 1 + dice_.below(300), 128U});
    job.source = place(4 * job.count, 0);
    job.destination = place(4 * job.count, 0);
    const u32 overlapping = job.source + 4 * dice_.between(-4, 4);
    if (dice_.one_in(3) && ram_.contains(overlapping, 4 * job.count)) job.destination = overlapping;
    // Only a write fails, since what a job makes of a failed read is left open.
    const u32 written = job.destination + 4 * dice_.below(job.count);
    if (dice_.one_in(4) && sequence_.rtl_has_port("dma_err_i") &&
        !AddressRange{job.source, 4 * job.count}.contains(written, 4)) {
      sequence_.fail_transfer(written);
    }
    start(job);
    if (is_long) touch_registers();  // A short job could end in the middle of that.
    finish();
  }

  void wipe() {
    start({MCKEYCUTTER_COMMAND_WIPE, dice_.operand(), dice_.operand(), dice_.operand(),
           dice_.operand(), dice_.operand(), dice_.operand(), dice_.operand()});
    touch_registers();
    finish();
  }

  bool meets(Fate fate, const Parameters& set, const Seed& seed) {
    if (fate == Fate::EqualSortKeys) return has_equal_sort_keys(set, seed);
    const Attempt attempt(set, seed);
    if (!attempt.is_good() || fate == Fate::Secret) return attempt.is_good();
    return PublicKey(set, attempt).bytes.empty() == (fate == Fate::Singular);
  }

  void make_keys(const KeyCase& wanted) {
    const Parameters& set = kSets[wanted.set];
    std::vector<u8> seeds;
    for (const Fate fate : wanted.fates) {
      Seed seed{};
      do {
        for (u8& byte : seed) byte = static_cast<u8>(dice_.word());
      } while (!meets(fate, set, seed));
      seeds.insert(seeds.end(), seed.begin(), seed.end());
    }
    Request job{.command = wanted.command, .set = wanted.set, .run_bits = dice_.operand()};
    job.count = job.is_batch() ? wanted.keys : dice_.operand();
    job.seeds = job.is_batch() ? static_cast<u32>(wanted.fates.size()) : dice_.operand();
    job.source = place(static_cast<u32>(seeds.size()), 0, 1);
    job.destination = place(wanted.keys * job.record_bytes(), 1, 1);
    job.public_key = place(wanted.keys * set.key_bytes() + 3, 2, 14) + dice_.below(4);
    sequence_.fill(job.source, seeds);
    sequence_.store(MCKEYCUTTER_REG_ENABLE, 1);
    start(job);
    for (int i = 0; i < 4; ++i) {
      sequence_.idle(dice_.below(2000));
      touch_registers();
    }
    finish();
  }

  // Each argument is at one of its limits, or just past it.
  Request borderline_job() {
    Request job{.command = 1 + dice_.below(4), .set = dice_.below(kSets.size())};
    if (dice_.one_in(4)) job.command |= MCKEYCUTTER_COMMAND_MEASURE;
    const bool sorts = job.kind() == MCKEYCUTTER_COMMAND_SORT;
    const u32 most = sorts ? MCKEYCUTTER_MAX_WORDS : MCKEYCUTTER_MAX_KEYS;
    job.count = dice_.pick({1U, 2U, 3U, most});
    job.seeds = dice_.pick({1U, 5U, u32{MCKEYCUTTER_MAX_SEEDS}});
    job.run_bits = dice_.pick({MCKEYCUTTER_MIN_RUN_BITS, MCKEYCUTTER_MAX_RUN_BITS});
    const u32 keys = job.is_batch() ? job.count : 1;
    const std::array buffers = {&job.source, &job.destination, &job.public_key};
    const std::array sizes = {
        sorts ? 4 * job.count : MCKEYCUTTER_SEED_BYTES * (job.is_batch() ? job.seeds : 1),
        sorts ? 4 * job.count : keys * job.record_bytes(), keys * kSets[job.set].key_bytes()};
    for (u32 i = 0; i < 3; ++i) *buffers[i] = ram_.base + dice_.below(2) * (ram_.size - sizes[i]);

    const u32 which = dice_.below(3);
    const u32 step = which == 2 ? 1 : 4;
    const u32 bit = 1U << dice_.below(32);
    switch (dice_.below(10)) {
      case 0: job.command = dice_.pick({0U, 6U, job.command ^ bit}); break;
      case 1: job.set = dice_.pick({5U, job.set ^ bit}); break;
      case 2: job.count = dice_.pick({0U, most + 1, job.count ^ bit}); break;
      case 3: job.seeds = dice_.pick({0U, MCKEYCUTTER_MAX_SEEDS + 1U, job.seeds ^ bit}); break;
      case 4: job.run_bits = dice_.pick({1U, 14U, job.run_bits ^ bit}); break;
      case 5: *buffers[which] = ram_.base + dice_.between(1, 3); break;
      case 6: *buffers[which] = dice_.pick({ram_.base - step, 0U - step}); break;
      case 7: *buffers[which] ^= bit; break;
      default: *buffers[which] = ram_.base + ram_.size - sizes[which] + step;
    }
    return job;
  }

  void misuse() {
    const Request job = borderline_job();
    if (job.defect(ram_) == 0) return;
    if (dice_.one_in(4)) sequence_.store(MCKEYCUTTER_REG_ENABLE, dice_.word());
    start(job);
  }

  // One that is just within its limits may take for ever, so a reset ends it. The sorter alone
  // must refuse it.
  void start_legal_job() {
    Request job = borderline_job();
    while (job.defect(ram_) != 0 || job.command == MCKEYCUTTER_COMMAND_SORT) job = borderline_job();
    start(job);
    sequence_.reset();
  }

  Sequence& sequence_;
  Dice& dice_ = sequence_.dice;
  AddressRange& ram_ = sequence_.ram;
  bool has_sorted_ = false;
};

}  // namespace

void write_stimulus(Sequence& sequence) { Jobs(sequence).write(); }

}  // namespace pqvp::mckeycutter
