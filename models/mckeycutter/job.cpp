#include "models/mckeycutter/job.hpp"

namespace pqvp::mckeycutter {
namespace {

bool is_between(u32 value, u32 low, u32 high) { return low <= value && value <= high; }

bool holds_words(AddressRange ram, u32 address, u32 bytes) {
  return address % 4 == 0 && ram.contains(address, bytes);
}

u32 defect_of_sort(const Request& sort, AddressRange ram) {
  if (!is_between(sort.count, 1, MCKEYCUTTER_MAX_WORDS) ||
      !is_between(sort.run_bits, MCKEYCUTTER_MIN_RUN_BITS, MCKEYCUTTER_MAX_RUN_BITS)) {
    return MCKEYCUTTER_CAUSE_COUNT;
  }
  const bool fits = holds_words(ram, sort.source, 4 * sort.count) &&
                    holds_words(ram, sort.destination, 4 * sort.count);
  return fits ? 0 : MCKEYCUTTER_CAUSE_ADDRESS;
}

// The model keeps nothing of a job, so a wipe only takes its time.
class WipeJob final : public Job {
 public:
  WipeJob(const Request& request, MemoryTarget& ram, u64 end) : Job(request, ram, end) {}

  void step() override { has_steps_ = false; }
};

}  // namespace

std::unique_ptr<Job> start_wipe(const Request& request, MemoryTarget& ram, u64 end) {
  return std::make_unique<WipeJob>(request, ram, end);
}

u32 Request::defect(AddressRange ram) const {
  if (command == MCKEYCUTTER_COMMAND_WIPE) return 0;
  if (command == MCKEYCUTTER_COMMAND_SORT) return defect_of_sort(*this, ram);
  if (!needs_key_generator()) return MCKEYCUTTER_CAUSE_COMMAND;
  const bool is_secret = command == MCKEYCUTTER_COMMAND_SECRET;
  if (set >= kSets.size()) return MCKEYCUTTER_CAUSE_SET;
  const u32 keys = is_batch() ? count : 1;
  const u32 seeds_given = is_batch() ? seeds : 1;
  if (!is_between(keys, 1, MCKEYCUTTER_MAX_KEYS) ||
      !is_between(seeds_given, 1, MCKEYCUTTER_MAX_SEEDS)) {
    return MCKEYCUTTER_CAUSE_COUNT;
  }
  const bool outputs_fit = holds_words(ram, destination, keys * record_bytes()) &&
                           (is_secret || ram.contains(public_key, keys * kSets[set].key_bytes()));
  const bool fits = holds_words(ram, source, seeds_given * MCKEYCUTTER_SEED_BYTES) &&
                    (only_measures() || outputs_fit);
  return fits ? 0 : MCKEYCUTTER_CAUSE_ADDRESS;
}

u64 Job::move(Access access, u32 address, std::span<u8> data) {
  u64 cycles = 0;
  for_each_word(address, data, [&](u32 word_address, std::span<u8> part) {
    const std::optional<u32> wait = ram_.transfer(access, word_address, part, due_ + cycles);
    if (!wait && access == Access::Read) std::ranges::fill(part, 0);
    has_met_bus_error_ |= !wait;
    cycles += 1 + wait.value_or(0);
    if (access == Access::Write) ++record_.dma_writes;
  });
  return cycles;
}

bool Job::move_burst(Access access, u32 address, std::span<u8> data, u32& done) {
  const u32 size = std::min(kBurstBytes, static_cast<u32>(data.size()) - done);
  due_ += move(access, address + done, data.subspan(done, size));
  done = (done + size) % static_cast<u32>(data.size());
  return done == 0;
}

}  // namespace pqvp::mckeycutter
