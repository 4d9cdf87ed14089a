#include <algorithm>
#include <cstring>

#include "models/mckeycutter/job.hpp"
#include "models/mckeycutter/public_key.hpp"

namespace pqvp::mckeycutter {
namespace {

// Parts A and B run in parallel, and wait for each other only at a handover. So the model computes
// attempts one after another, with a clock for each part, and skips any that the job's end would
// discard.
class KeyJob final : public Job {
 public:
  KeyJob(const Request& request, MemoryTarget& ram, u64 start, ArrayShape shape)
      : Job(request, ram, start), set_(kSets[request.set]), shape_(shape), a_idle_(start) {}

  void step() override {
    switch (phase_) {
      case Phase::Attempt: return attempt();
      case Phase::Export: return export_row();
      case Phase::Record: return write_record();
    }
  }

 private:
  enum class Phase { Attempt, Export, Record };

  void attempt() {
    if (request_.is_batch() || record_.attempts == 0) {
      a_idle_ +=
          kSeedCycles +
          move(Access::Read, request_.source + record_.attempts * MCKEYCUTTER_SEED_BYTES, seed_);
    }
    ++record_.attempts;
    const Attempt attempt(set_, seed_);
    seed_ = attempt.next_seed;
    a_idle_ += part_a_cycles(set_);
    if (!attempt.is_good()) return try_again();

    due_ = a_idle_ = std::max(a_idle_, b_idle_) + handover_cycles(set_);
    fill_record(attempt);
    if (request_.command == MCKEYCUTTER_COMMAND_SECRET) {
      phase_ = Phase::Record;
      return;
    }
    key_ = PublicKey(set_, attempt);
    blocks_ = ColumnBlocks(set_, shape_, due_);
    if (!key_.bytes.empty()) return go_to_export();
    while (blocks_.block() < key_.failing_column / shape_.size) blocks_.finish(blocks_.first_row());
    b_idle_ = blocks_.ready() + 1;
    try_again();
  }

  void try_again() {
    phase_ = Phase::Attempt;
    has_steps_ = !request_.is_batch() || record_.attempts < request_.seeds;
    due_ = has_steps_ ? a_idle_ : std::max(a_idle_, b_idle_);
  }

  void go_to_export() {
    while (blocks_.share().size == 0) blocks_.finish(blocks_.first_row());
    due_ = blocks_.first_row();
    phase_ = Phase::Export;
  }

  void export_row() {
    if (request_.only_measures()) {
      due_ += set_.rows();
    } else {
      const AddressRange share = blocks_.share();
      const u32 offset = done_ * set_.row_bytes() + share.base;
      due_ += move(Access::Write, request_.public_key + record_.keys * set_.key_bytes() + offset,
                   std::span(key_.bytes).subspan(offset, share.size));
      done_ = (done_ + 1) % set_.rows();
      if (done_ != 0) return;
    }
    blocks_.finish(due_);
    if (!blocks_.are_done()) return go_to_export();
    phase_ = Phase::Record;
  }

  void fill_record(const Attempt& attempt) {
    secret_.assign(request_.record_bytes(), 0);
    std::ranges::copy(attempt.seed, secret_.begin());
    std::memcpy(&secret_[MCKEYCUTTER_RECORD_POLYNOMIAL], attempt.polynomial.data(),
                std::span(attempt.polynomial).size_bytes());
    std::memcpy(&secret_[MCKEYCUTTER_RECORD_PERMUTATION], attempt.permutation.data(),
                std::span(attempt.permutation).size_bytes());
  }

  void write_record() {
    const u32 address = request_.destination + record_.keys * request_.record_bytes();
    if (!request_.only_measures() && !move_burst(Access::Write, address, secret_, done_)) return;
    if (!request_.only_measures()) due_ += kRecordCycles;
    b_idle_ = due_;
    has_steps_ = ++record_.keys < request_.count && request_.is_batch();
    if (has_steps_) try_again();
  }

  const Parameters& set_;
  ArrayShape shape_;
  Phase phase_ = Phase::Attempt;
  u64 a_idle_;
  u64 b_idle_ = 0;
  Seed seed_{};
  PublicKey key_;
  std::vector<u8> secret_;
  ColumnBlocks blocks_;
  u32 done_ = 0;  // Rows of the block, or bytes of the record.
};

}  // namespace

std::unique_ptr<Job> start_keys(const Request& request, MemoryTarget& ram, u64 start,
                                ArrayShape shape) {
  return std::make_unique<KeyJob>(request, ram, start, shape);
}

}  // namespace pqvp::mckeycutter
