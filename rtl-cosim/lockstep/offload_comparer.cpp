#include "rtl-cosim/lockstep/offload_comparer.hpp"

namespace pqvp {

OffloadResponse OffloadComparer::offload(const OffloadRequest& request) {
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
  if (rtl.traps != model.traps) {
    const auto answer = [](bool traps) { return traps ? "traps" : "does not trap"; };
    sides_.differ("exception", answer(rtl.traps), answer(model.traps));
  }
  if (rtl.traps) {
    compare_words(sides_.name, "mcause", rtl.cause, model.cause);
    compare_words(sides_.name, "mtval", rtl.trap_value, model.trap_value);
  } else if (rtl.writes_rd != model.writes_rd) {
    const auto answer = [](bool writes) { return writes ? "writes rd" : "does not write rd"; };
    sides_.differ("write-back", answer(rtl.writes_rd), answer(model.writes_rd));
  } else {
    compare_words(sides_.name, "result", rtl.result, model.result);
  }
  const u64 own_cycles = rtl.cycles - memory_.check();
  if (sides_.model->shape.state.holds_results &&
      sides_.rtl->state_access() == StateAccess::Direct) {
    sides_.compare_state();
  }
  // A user's RTL may give up at any time once it knows of an exception.
  const bool is_free = rtl.traps && sides_.rules.allows_choices;
  if (sides_.rules.compares_cycles && !is_free && own_cycles != model.cycles) {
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
