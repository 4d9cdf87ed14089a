#include "rtl-cosim/lockstep/block_switch.hpp"

#include "models/common/errors.hpp"

namespace pqvp {

BlockSwitch::BlockSwitch(const std::string& name, std::unique_ptr<Block> model,
                         std::unique_ptr<Block> rtl)
    : Block(model->shape), model_(std::move(model)), rtl_(std::move(rtl)) {
  if (rtl_->state_access() == StateAccess::None && !reset_state_.empty()) {
    throw InputError(
        fmt::format("{0}: --rtl-from needs the RTL's state; list it in {0}.state, or build its "
                    "plug-in with STATE",
                    name));
  }
  model_->on_warning = rtl_->on_warning = [this](const std::string& message) { warn(message); };
}

void BlockSwitch::use_rtl(bool wanted) {
  Block* const next = wanted ? rtl_.get() : model_.get();
  wants_rtl_ = wanted;
  if (next == active_ || active_->busy()) return;
  active_->finish();
  const std::vector<u32> state = active_->save_state();
  // Empty the RTL, since cache lines that stayed in it would be stale by the next time.
  if (!wanted && !shape.state.is_memory) rtl_->load_state(reset_state_);
  next->load_state(state);
  active_ = next;
}

Footprint BlockSwitch::footprint_of_offload(const OffloadRequest& request) {
  return active_->footprint_of_offload(request);
}

Footprint BlockSwitch::footprint_of_store(u32 address, u32 word) {
  return active_->footprint_of_store(address, word);
}

bool BlockSwitch::peek_memory(u32 address, std::span<u8> data, u64 cycle) {
  return active_->peek_memory(address, data, cycle);
}

Counters BlockSwitch::counters() const {
  // A counter that only the model has would leave out part of the run.
  Counters sums = rtl_->counters();
  const Counters more = model_->counters();
  for (std::size_t i = 0; i < sums.size(); ++i) sums[i].value += more.at(i).value;
  return sums;
}

void BlockSwitch::connect_memory(MemoryTarget& memory, AddressRange addresses) {
  model_->connect_memory(memory, addresses);
  rtl_->connect_memory(memory, addresses);
}

void BlockSwitch::advance(u64 cycle) {
  if (active_->worker() != nullptr) active_->worker()->advance(cycle);
  use_rtl(wants_rtl_);
  if (active_->worker() != nullptr) active_->worker()->advance(cycle);
}

}  // namespace pqvp
