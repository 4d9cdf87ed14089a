#include "rtl-cosim/lockstep/lockstep.hpp"

#include <array>
#include <optional>

#include "rtl-cosim/lockstep/event_comparer.hpp"
#include "rtl-cosim/lockstep/job_comparer.hpp"
#include "rtl-cosim/lockstep/memory_comparer.hpp"
#include "rtl-cosim/lockstep/mirrored_memory.hpp"
#include "rtl-cosim/lockstep/offload_comparer.hpp"

namespace pqvp {
namespace {

// Puts a comparer on each link that the block has.
class Lockstep final : public Block {
 public:
  explicit Lockstep(Sides sides) : Block(sides.model->shape), sides_(std::move(sides)) {
    rtl_.on_warning = [this](const std::string& message) { warn(message); };
    if (rtl_.worker() != nullptr && sides_.rules.allows_choices) {
      jobs_ = std::make_unique<EventComparer>(sides_, unordered_);
    } else if (rtl_.worker() != nullptr) {
      jobs_ = std::make_unique<JobComparer>(sides_, replayed_);
    }
    if (rtl_.offload_target() != nullptr) offloads_.emplace(sides_, memory_);
    if (rtl_.memory_target() != nullptr) accesses_.emplace(sides_, memory_, jobs_.get());
  }

  OffloadTarget* offload_target() override { return pointer_to(offloads_); }
  MemoryTarget* memory_target() override { return pointer_to(accesses_); }
  Worker* worker() override { return jobs_.get(); }
  void connect_memory(MemoryTarget& memory, AddressRange addresses) override {
    memory_.connect(memory, addresses);
  }

  bool interrupt() const override { return rtl_.interrupt(); }
  bool busy() const override { return rtl_.busy(); }
  bool runs_freely() const override { return rtl_.runs_freely(); }
  StateAccess state_access() const override { return rtl_.state_access(); }
  // A reset needs the model's, if that is all there is.
  std::vector<u32> save_state() const override {
    return (has_state() ? rtl_ : model_).save_state();
  }
  void load_state(std::span<const u32> state) override {
    rtl_.load_state(has_state() ? state : std::span<const u32>());
    model_.load_state(state);
    memory_.forget();
  }

  Footprint footprint_of_offload(const OffloadRequest& request) override {
    return rtl_.footprint_of_offload(request);
  }
  Footprint footprint_of_store(u32 address, u32 word) override {
    return rtl_.footprint_of_store(address, word);
  }
  bool peek_memory(u32 address, std::span<u8> data, u64 cycle) override {
    return rtl_.peek_memory(address, data, cycle);
  }

  Counters counters() const override {
    const Counters of_rtl = rtl_.counters();
    return of_rtl.empty() ? model_.counters() : of_rtl;
  }
  u64 compared() const override { return sides_.compared; }
  std::string rejection_reason() const override { return model_.rejection_reason(); }

  void finish() override {
    if (sides_.has_hidden_lines()) memory_target()->write_back();
    rtl_.finish();
    model_.finish();
    if (accesses_) accesses_->check_nothing_is_left();
    if (!busy() && has_state()) sides_.compare_state();
    compare_counters();
    memory_.finish();
  }

  void reset() override {
    rtl_.reset();
    model_.reset();
    if (jobs_) jobs_->abandon_job();
    sides_.compared_before_reset = sides_.compared;
  }

 private:
  template <class Comparer>
  static Comparer* pointer_to(std::optional<Comparer>& comparer) {
    return comparer ? &*comparer : nullptr;
  }

  bool has_state() const { return rtl_.state_access() != StateAccess::None; }
  ModelMemory& choose_memory() {
    if (shape.is_cache) return mirrored_;
    return sides_.rules.allows_choices ? static_cast<ModelMemory&>(unordered_) : replayed_;
  }

  void compare_counters() const {
    const Counters rtl = rtl_.counters();
    const Counters model = model_.counters();
    // Cycles have been compared one by one. Their totals differ by the tolerance of jobs, and by
    // the waits that an unordered memory spares the model.
    const bool has_equal_cycles = sides_.rules.compares_cycles && !jobs_ && &memory_ != &unordered_;
    for (std::size_t i = 0; i < rtl.size(); ++i) {
      if (!has_equal_cycles && rtl[i].name.ends_with("cycles")) continue;
      if (rtl[i].value != model.at(i).value) {
        sides_.differ(fmt::format("the counter {}", rtl[i].name), rtl[i].value, model[i].value);
      }
    }
  }

  Sides sides_;
  Block& rtl_ = *sides_.rtl;
  Block& model_ = *sides_.model;
  ReplayedMemory replayed_{sides_};
  MirroredMemory mirrored_{sides_};
  UnorderedMemory unordered_{sides_};
  ModelMemory& memory_ = choose_memory();
  std::unique_ptr<TimeComparer> jobs_;
  std::optional<OffloadComparer> offloads_;
  std::optional<MemoryComparer> accesses_;
};

}  // namespace

void Sides::compare_state() const {
  const std::vector<u32> of_rtl = rtl->save_state();
  const std::vector<u32> of_model = model->save_state();
  if (of_rtl.size() != of_model.size()) differ("size of the state", of_rtl.size(), of_model.size());
  if (of_rtl == of_model) return;
  const auto [ours, theirs] = std::ranges::mismatch(of_rtl, of_model);
  const StateLayout& layout = model->shape.state;
  const std::string word = layout.name_of_word(ours - of_rtl.begin());
  compare_words(name, layout.holds_results ? word : word + " of the final state", *ours, *theirs);
}

void Sides::take_unchecked_bits(u32 address, std::span<const u8> of_rtl,
                                std::span<u8> of_model) const {
  if (!rules.unchecked_bits) return;
  const u32 mask = rules.unchecked_bits((address - model->shape.addresses.base) & ~3U);
  for (u32 i = 0; i < of_rtl.size(); ++i) {
    of_model[i] ^= static_cast<u8>((of_model[i] ^ of_rtl[i]) & mask >> 8 * (address % 4 + i));
  }
}

bool Sides::model_would_load(u32 address, std::span<const u8> bytes) const {
  std::array<u8, sizeof(u32)> word{};
  const std::span of_model(word.data(), bytes.size());
  model->memory_target()->debug_transfer(Access::Read, address, of_model);
  take_unchecked_bits(address, bytes, of_model);
  return std::ranges::equal(bytes, of_model);
}

std::unique_ptr<Block> make_lockstep(std::string name, std::unique_ptr<Block> rtl,
                                     std::unique_ptr<Block> model, LockstepRules rules) {
  return std::make_unique<Lockstep>(
      Sides{std::move(name), std::move(rtl), std::move(model), std::move(rules)});
}

}  // namespace pqvp
