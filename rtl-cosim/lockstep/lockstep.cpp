#include "rtl-cosim/lockstep/lockstep.hpp"

#include <optional>

#include "rtl-cosim/lockstep/memory_comparer.hpp"
#include "rtl-cosim/lockstep/mirrored_memory.hpp"
#include "rtl-cosim/lockstep/offload_comparer.hpp"

namespace pqvp {
namespace {

// Puts a comparer on each link that the block has.
class Lockstep final : public Block {
 public:
  Lockstep(Sides sides, CycleTolerance job_tolerance)
      : Block(sides.model->shape), sides_(std::move(sides)) {
    rtl_.on_warning = [this](const std::string& message) { warn(message); };
    if (rtl_.worker() != nullptr) jobs_.emplace(sides_, replayed_, job_tolerance);
    if (rtl_.offload_target() != nullptr) offloads_.emplace(sides_, memory_);
    if (rtl_.memory_target() != nullptr) accesses_.emplace(sides_, memory_, pointer_to(jobs_));
  }

  OffloadTarget* offload_target() override { return pointer_to(offloads_); }
  MemoryTarget* memory_target() override { return pointer_to(accesses_); }
  Worker* worker() override { return pointer_to(jobs_); }
  void connect_memory(MemoryTarget& memory, AddressRange addresses) override {
    memory_.connect(memory, addresses);
  }

  bool interrupt() const override { return rtl_.interrupt(); }
  bool busy() const override { return rtl_.busy(); }
  std::vector<u32> save_state() const override { return rtl_.save_state(); }
  void load_state(std::span<const u32> state) override {
    rtl_.load_state(state);
    model_.load_state(state);
    memory_.forget();
    memory_.prepare();
  }

  Counters counters() const override { return rtl_.counters(); }
  u64 compared() const override { return sides_.compared; }
  std::string rejection_reason() const override { return model_.rejection_reason(); }

  void finish() override {
    rtl_.finish();
    model_.finish();
    if (accesses_) accesses_->check_nothing_is_left();
    if (!busy()) sides_.compare_state();
    compare_counters();
    memory_.finish();
  }

  void reset() override {
    rtl_.reset();
    model_.reset();
    if (jobs_) jobs_->abandon_job();
  }

 private:
  template <class Comparer>
  static Comparer* pointer_to(std::optional<Comparer>& comparer) {
    return comparer ? &*comparer : nullptr;
  }

  void compare_counters() const {
    const Counters rtl = rtl_.counters();
    const Counters model = model_.counters();
    for (std::size_t i = 0; i < rtl.size(); ++i) {
      // The cycles of jobs have been compared one by one, and need not be equal.
      if ((!sides_.compares_cycles || jobs_) && rtl[i].name.ends_with("cycles")) continue;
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
  ModelMemory& memory_ = shape.is_cache ? static_cast<ModelMemory&>(mirrored_) : replayed_;
  std::optional<JobComparer> jobs_;
  std::optional<OffloadComparer> offloads_;
  std::optional<MemoryComparer> accesses_;
};

}  // namespace

void Sides::compare_state() const {
  const std::vector<u32> of_rtl = rtl->save_state();
  const std::vector<u32> of_model = model->save_state();
  if (of_rtl.size() != of_model.size()) differ("size of the state", of_rtl.size(), of_model.size());
  const auto [ours, theirs] = std::ranges::mismatch(of_rtl, of_model);
  if (ours == of_rtl.end()) return;
  const StateLayout& layout = model->shape.state;
  const std::string word = layout.name_of_word(ours - of_rtl.begin());
  compare_words(name, layout.holds_results ? word : word + " of the final state", *ours, *theirs);
}

std::unique_ptr<Block> make_lockstep(std::string name, std::unique_ptr<Block> rtl,
                                     std::unique_ptr<Block> model, bool compares_cycles,
                                     CycleTolerance job_tolerance) {
  return std::make_unique<Lockstep>(
      Sides{std::move(name), std::move(rtl), std::move(model), compares_cycles}, job_tolerance);
}

}  // namespace pqvp
