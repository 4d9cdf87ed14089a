#include "rtl-cosim/handover.hpp"

#include "models/common/errors.hpp"

namespace pqvp {

Handover::Handover(const std::string& name, std::unique_ptr<Block> model,
                   std::unique_ptr<Block> rtl)
    : model_(std::move(model)), rtl_(std::move(rtl)) {
  if (rtl_->save_state().size() != model_->save_state().size()) {
    throw InputError(name + ": --rtl-from needs the RTL's state; build its plug-in with STATE");
  }
  model_->on_warning = rtl_->on_warning = [this](const std::string& message) { warn(message); };
}

void Handover::use_rtl(bool wanted) {
  Block* const next = wanted ? rtl_.get() : model_.get();
  if (next == active_) return;
  active_->finish();
  if (DataCache* link = active_->data_cache()) link->publish();
  next->load_state(active_->save_state());
  active_ = next;
}

Counters Handover::counters() const {
  Counters sums = model_->counters();
  const Counters more = rtl_->counters();
  for (std::size_t i = 0; i < sums.size(); ++i) sums[i].value += more.at(i).value;
  return sums;
}

void Handover::attach(RamView ram) {
  model_->data_cache()->attach(ram);
  rtl_->data_cache()->attach(ram);
}

}  // namespace pqvp
