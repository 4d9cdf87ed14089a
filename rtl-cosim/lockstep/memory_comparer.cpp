#include "rtl-cosim/lockstep/memory_comparer.hpp"

#include <array>
#include <cstring>

namespace pqvp {

MemoryComparer::MemoryComparer(Sides& sides, ModelMemory& memory, TimeComparer* jobs)
    : sides_(sides), memory_(memory), jobs_(jobs) {
  const auto collect_in = [&locate = sides.rules.locate](std::deque<Result>& results) {
    return [&results, &locate](u32 address, std::span<const u8> bytes) {
      results.push_back({address, {bytes.begin(), bytes.end()}});
      if (locate) results.back().origin = locate();
    };
  };
  // MirroredMemory sees to those of a cache.
  if (sides.rtl->state_access() == StateAccess::Direct && !sides.model->shape.is_cache) {
    rtl_.on_result = collect_in(rtl_results_);
    model_.on_result = collect_in(model_results_);
  }
  rtl_.on_window_change = [this] {
    if (on_window_change) on_window_change();
  };
}

// A load or store in place would reach neither side.
DirectWindow* MemoryComparer::window() {
  DirectWindow* const window = rtl_.window();
  return window != nullptr && window->kind == DirectWindow::Kind::FetchOnly ? window : nullptr;
}

std::optional<u32> MemoryComparer::transfer(Access access, u32 address, std::span<u8> data,
                                            u64 cycle) {
  memory_.prepare({address, static_cast<u32>(data.size())});
  std::array<u8, sizeof(u32)> word{};
  const std::span model_bytes(word.data(), data.size());
  std::ranges::copy(data, word.begin());
  const std::optional<u32> rtl = rtl_.transfer(access, address, data, cycle);
  const u64 next_cycle = cycle + rtl.value_or(0) + 1;
  // Only a debugger's store lets two accesses share a cycle.
  if (jobs_ != nullptr && cycle < free_from_) jobs_->gained_cycles += free_from_ - cycle;
  free_from_ = next_cycle;
  if (jobs_ != nullptr && rtl) jobs_->prepare_model(access, address, data, next_cycle);
  const std::optional<u32> model = transfer_to_model(access, address, model_bytes, cycle);
  ++sides_.compared;
  compare_results();
  if (jobs_ != nullptr) jobs_->follow_access(next_cycle);
  sides_.cover({.kind = access == Access::Read ? Transaction::Kind::Load : Transaction::Kind::Store,
                .model = *sides_.model,
                .failed = !model,
                .cycles = model.value_or(0),
                .value = std::bit_cast<u32>(word),
                .offset = address - sides_.model->shape.addresses.base,
                .size = static_cast<u32>(data.size()),
                .cycle = cycle});
  if (!rtl || !model) {
    compare_outcomes(address, rtl, model);
    return rtl;
  }
  sides_.take_unchecked_bits(address, data, model_bytes);
  if (!std::ranges::equal(data, model_bytes)) {
    compare_bytes(sides_.name, "loaded", address, data, model_bytes,
                  jobs_ != nullptr ? jobs_->advice() : "");
  }
  // A job's transfers go on across accesses, so those are checked as it runs.
  const u64 own_wait = *rtl - (jobs_ == nullptr ? memory_.check() : 0);
  if (sides_.rules.compares_cycles && own_wait != *model) {
    sides_.differ(fmt::format("wait of the access to {:#010x}", address), own_wait, *model);
  }
  return rtl;
}

std::optional<u32> MemoryComparer::transfer_to_model(Access access, u32 address, std::span<u8> data,
                                                     u64 cycle) {
  const LockstepRules& rules = sides_.rules;
  if (access == Access::Write && data.size() == sizeof(u32) && rules.allows_choices &&
      rules.refused_like && !sides_.rtl->busy()) {
    u32 value = 0;
    std::memcpy(&value, data.data(), sizeof value);
    if (const auto refused =
            rules.refused_like(address - sides_.model->shape.addresses.base, value)) {
      auto bytes = std::bit_cast<std::array<u8, sizeof(u32)>>(*refused);
      return model_.transfer(access, address, bytes, cycle);
    }
  }
  return model_.transfer(access, address, data, cycle);
}

void MemoryComparer::compare_outcomes(u32 address, std::optional<u32> rtl,
                                      std::optional<u32> model) const {
  const auto outcome = [](const std::optional<u32>& wait, const Block& side) {
    const std::string reason = side.rejection_reason();
    return wait ? "succeeds" : reason.empty() ? "fails" : fmt::format("fails ({})", reason);
  };
  // RTL need not give a reason.
  if (!rtl && !model && sides_.rtl->rejection_reason().empty()) return;
  if (outcome(rtl, *sides_.rtl) == outcome(model, *sides_.model)) return;
  sides_.differ(fmt::format("the access to {:#010x}", address), outcome(rtl, *sides_.rtl),
                outcome(model, *sides_.model));
}

bool MemoryComparer::debug_transfer(Access access, u32 address, std::span<u8> data) {
  if (sides_.has_hidden_lines() && sides_.compared != sides_.compared_before_reset) {
    return !transfer_range(access, address, data, 0).failed_at;
  }
  memory_.prepare({address, static_cast<u32>(data.size())});
  std::vector<u8> model_bytes(data.begin(), data.end());
  if (!rtl_.debug_transfer(access, address, data)) return false;
  // The RTL has emptied its pipeline for this, so the model must do the same.
  if (jobs_ == nullptr) sides_.model->finish();
  model_.debug_transfer(access, address, model_bytes);
  compare_results();
  compare_bytes(sides_.name, "inspected", address, data, model_bytes);
  return true;
}

u64 MemoryComparer::write_back() {
  const u64 rtl = rtl_.write_back();
  const u64 model = model_.write_back();
  ++sides_.compared;
  const u64 own_cycles = rtl - memory_.check_written_back();
  if (sides_.rules.compares_cycles && own_cycles != model) {
    sides_.differ("cycle count of writing back", own_cycles, model);
  }
  sides_.cover({.kind = Transaction::Kind::WriteBack, .model = *sides_.model, .cycles = model});
  return rtl;
}

void MemoryComparer::compare_results() {
  while (!rtl_results_.empty() && !model_results_.empty()) {
    const Result rtl = std::move(rtl_results_.front());
    const Result model = std::move(model_results_.front());
    rtl_results_.pop_front();
    model_results_.pop_front();
    try {
      if (rtl.address != model.address || rtl.bytes.size() != model.bytes.size()) {
        const auto place = [](const Result& result) {
          return fmt::format("{} bytes at {:#010x}", result.bytes.size(), result.address);
        };
        sides_.differ("the place of a result", place(rtl), place(model));
      }
      compare_bytes(sides_.name, "computed", rtl.address, rtl.bytes, model.bytes);
    } catch (Mismatch& mismatch) {
      mismatch.origin = model.origin;
      throw;
    }
  }
}

void MemoryComparer::check_nothing_is_left() {
  compare_results();
  if (rtl_results_.size() == model_results_.size()) return;
  try {
    sides_.differ("the number of results left over", rtl_results_.size(), model_results_.size());
  } catch (Mismatch& mismatch) {
    if (!model_results_.empty()) mismatch.origin = model_results_.front().origin;
    throw;
  }
}

}  // namespace pqvp
