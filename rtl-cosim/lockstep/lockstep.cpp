#include "rtl-cosim/lockstep/lockstep.hpp"

#include <fmt/format.h>

#include <optional>

#include "rtl-cosim/lockstep/difference.hpp"
#include "rtl-cosim/lockstep/mapped_lockstep.hpp"
#include "rtl-cosim/lockstep/memory_lockstep.hpp"

namespace pqvp {
namespace {

std::string hex(u32 word) { return fmt::format("{:#010x}", word); }

class Lockstep final : public Block, private OffloadTarget {
 public:
  Lockstep(std::string name, std::unique_ptr<Block> rtl, std::unique_ptr<Block> model,
           bool compares_cycles)
      : name_(std::move(name)),
        rtl_(std::move(rtl)),
        model_(std::move(model)),
        compares_cycles_(compares_cycles) {
    rtl_->on_warning = [this](const std::string& message) { warn(message); };
    if (DataCache* link = rtl_->data_cache()) {
      memory_.emplace(name_, dynamic_cast<RtlDataCache&>(*link), *model_->data_cache(),
                      compares_cycles);
    }
    if (rtl_->worker() != nullptr) worker_.emplace(name_, *rtl_, *model_, compares_cycles, ram_);
    if (rtl_->mapped_target() != nullptr) {
      mapped_.emplace(name_, *rtl_, *model_, compares_cycles, worker_ ? &*worker_ : nullptr);
    }
  }

  OffloadTarget* offload_target() override { return rtl_->offload_target() ? this : nullptr; }
  DataCache* data_cache() override { return memory_ ? &*memory_ : nullptr; }
  MappedTarget* mapped_target() override { return mapped_ ? &*mapped_ : nullptr; }
  Worker* worker() override { return worker_ ? &*worker_ : nullptr; }
  void attach_ram(RamPort& ram) override { ram_.attach(ram, *rtl_, *model_); }

  bool interrupt() const override { return rtl_->interrupt(); }
  bool busy() const override { return rtl_->busy(); }
  std::vector<u32> save_state() const override { return rtl_->save_state(); }
  void load_state(std::span<const u32> state) override {
    if (memory_) memory_->refresh_shadow();
    rtl_->load_state(state);
    model_->load_state(state);
  }

  Counters counters() const override { return rtl_->counters(); }
  u64 compared() const override {
    return compared_ + (memory_ ? memory_->compared() : 0) + (mapped_ ? mapped_->compared() : 0) +
           ram_.compared();
  }
  std::string rejection_reason() const override { return model_->rejection_reason(); }

  void finish() override {
    rtl_->finish();
    model_->finish();
    if (mapped_) mapped_->check_nothing_is_left();
    if (!busy()) compare_state();
    compare_counters();
    if (memory_) memory_->compare_resident_lines();
  }

 private:
  void compare_state() const {
    const std::vector<u32> rtl = rtl_->save_state();
    const std::vector<u32> model = model_->save_state();
    if (rtl.size() != model.size()) differ("size of the state", rtl.size(), model.size());
    for (std::size_t i = 0; i < rtl.size(); ++i) {
      if (rtl[i] == model[i]) continue;
      differ(
          result_names_.empty() ? fmt::format("word {} of the final state", i) : result_names_[i],
          hex(rtl[i]), hex(model[i]));
    }
  }

  void compare_counters() const {
    const Counters rtl = rtl_->counters();
    const Counters model = model_->counters();
    for (std::size_t i = 0; i < rtl.size(); ++i) {
      // A worker's cycles have been compared job by job, and need not be equal.
      if ((!compares_cycles_ || worker_) && rtl[i].name.ends_with("cycles")) continue;
      if (rtl[i].value != model.at(i).value) {
        differ(fmt::format("the counter {}", rtl[i].name), rtl[i].value, model[i].value);
      }
    }
  }

  OffloadResponse offload(const OffloadRequest& request) override {
    const OffloadResponse rtl = rtl_->offload_target()->offload(request);
    const OffloadResponse model = model_->offload_target()->offload(request);
    ++compared_;
    if (rtl.accepted != model.accepted) {
      const auto answer = [](bool accepted) { return accepted ? "accepts" : "rejects"; };
      differ("acceptance", answer(rtl.accepted), answer(model.accepted));
    }
    if (rtl.writes_rd != model.writes_rd) {
      const auto answer = [](bool writes) { return writes ? "writes rd" : "does not write rd"; };
      differ("write-back", answer(rtl.writes_rd), answer(model.writes_rd));
    }
    if (rtl.result != model.result) differ("result", hex(rtl.result), hex(model.result));
    for (const Access access : {Access::Read, Access::Write}) ram_.check_no_backlog(access);
    if (!result_names_.empty()) compare_state();
    if (compares_cycles_ && rtl.cycles != model.cycles) {
      differ("cycle count", rtl.cycles, model.cycles);
    }
    if (memory_) memory_->compare_written_lines();
    return rtl;
  }

  template <typename T>
  [[noreturn]] void differ(std::string_view what, const T& rtl, const T& model) const {
    report_difference(name_, what, rtl, model);
  }

  std::string name_;
  std::unique_ptr<Block> rtl_;
  std::unique_ptr<Block> model_;
  bool compares_cycles_;
  std::vector<std::string> result_names_ = model_->result_names();
  RamReplay ram_{name_};
  std::optional<MemoryLockstep> memory_;
  std::optional<WorkerLockstep> worker_;
  std::optional<MappedLockstep> mapped_;
  u64 compared_ = 0;
};

}  // namespace

std::unique_ptr<Block> make_lockstep(std::string name, std::unique_ptr<Block> rtl,
                                     std::unique_ptr<Block> model, bool compares_cycles) {
  return std::make_unique<Lockstep>(std::move(name), std::move(rtl), std::move(model),
                                    compares_cycles);
}

}  // namespace pqvp
