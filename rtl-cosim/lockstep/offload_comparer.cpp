#include "rtl-cosim/lockstep/offload_comparer.hpp"

namespace pqvp {

OffloadResponse OffloadComparer::offload(const OffloadRequest& request) {
  memory_.prepare();
  const OffloadResponse rtl = sides_.rtl->offload_target()->offload(request);
  OffloadTarget& target = *sides_.model->offload_target();
  const OffloadResponse model =
      sides_.rules.allows_choices
          ? target.offload_like(request, rtl, [this] { return sides_.rtl->save_state(); })
          : target.offload(request);
  ++sides_.compared;
  if (rtl.accepted != model.accepted) {
    const auto answer = [](bool accepted) { return accepted ? "accepts" : "rejects"; };
    sides_.differ("acceptance", answer(rtl.accepted), answer(model.accepted));
  }
  if (rtl.writes_rd != model.writes_rd) {
    const auto answer = [](bool writes) { return writes ? "writes rd" : "does not write rd"; };
    sides_.differ("write-back", answer(rtl.writes_rd), answer(model.writes_rd));
  }
  compare_words(sides_.name, "result", rtl.result, model.result);
  const u64 own_cycles = rtl.cycles - memory_.check();
  if (sides_.model->shape.state.holds_results &&
      sides_.rtl->state_access() == StateAccess::Direct) {
    sides_.compare_state();
  }
  if (sides_.rules.compares_cycles && own_cycles != model.cycles) {
    sides_.differ("cycle count", own_cycles, model.cycles);
  }
  sides_.cover({.model = *sides_.model,
                .failed = !model.accepted,
                .cycles = model.cycles,
                .value = model.result,
                .request = request});
  return rtl;
}

}  // namespace pqvp
