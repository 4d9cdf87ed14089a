#include "vp/host/line/poll_watch.hpp"

#include <algorithm>

namespace pqvp {
namespace {

constexpr unsigned kReturnAddress = 1;
constexpr u64 kMaxRoundInstructions = 100'000;
constexpr unsigned kMaxRoundPolls = 32;
constexpr std::size_t kMaxRoundStores = 64;
// Seeing accesses takes single steps, so after each busy round it looks away for twice as long.
constexpr u64 kShortestPause = 256;
constexpr u64 kLongestPause = 1 << 24;

// Either way, and give or take the rounding of a clock.
bool moved_by(u32 change, u64 distance) {
  constexpr u32 kSlack = 1;
  const auto is_near = [=](u32 step) {
    return step - static_cast<u32>(distance) + kSlack <= 2 * kSlack;
  };
  return is_near(change) || is_near(-change);
}

}  // namespace

u64 PollWatch::polled(std::size_t uart) {
  const core::HartState& state = hart_.state();
  const std::array place = {static_cast<u32>(uart), state.pc, state.x[kReturnAddress]};
  if (state.totals.cycles < next_look_) return 0;
  if (last_ && place != last_->place) {
    if (++other_polls_ > kMaxRoundPolls) give_up();
    return 0;
  }
  other_polls_ = 0;
  const std::optional<Moment> before = std::exchange(
      last_, Moment{place,
                    state.totals,
                    hart_.port().time(),
                    {state.x.begin(), state.x.begin() + core::kDiscardRegister},
                    is_watching_ ? std::optional(std::exchange(accesses_, {})) : std::nullopt});
  if (!before) {
    idle_since_ = state.totals.cycles;
    return 0;
  }

  if (!is_idle(*before, *last_)) {
    give_up();
    return 0;
  }
  // The registers have passed, which costs nothing to see. Two rounds of accesses are next.
  if (!is_watching_) watch_accesses(true);
  if (!before->accesses) return 0;
  pause_ = 0;
  return state.totals.cycles - idle_since_;
}

bool PollWatch::is_idle(const Moment& before, const Moment& now) const {
  const u64 instructions = now.totals.events[core::kRetired] - before.totals.events[core::kRetired];
  // An RTL core without RVFI retires nothing that we can see, and shows no registers.
  if (instructions == 0) return false;
  const bool may_have_clock =
      !now.accesses || now.accesses->reads_timer || has_used_csr(instructions);
  const bool has_timer = now.time != 0;
  const auto is_same = [&](u32 old, u32 value) {
    if (old == value) return true;
    return may_have_clock && ((has_timer && moved_by(value - old, now.time - before.time)) ||
                              moved_by(value - old, now.totals.cycles - before.totals.cycles));
  };
  return std::ranges::equal(before.registers, now.registers, is_same) &&
         (!before.accesses ||
          std::ranges::equal(before.accesses->stores, now.accesses->stores, is_same));
}

bool PollWatch::has_used_csr(u64 instructions) const {
  return std::ranges::any_of(hart_.state().history.last(instructions), [this](u32 pc) {
    const std::optional<core::Instruction> in = hart_.fetch(pc);
    return in && in->kind() == core::Kind::Csr;
  });
}

void PollWatch::check_round_length() {
  const u64 retired = hart_.state().totals.events[core::kRetired];
  if (last_ && retired - last_->totals.events[core::kRetired] > kMaxRoundInstructions) give_up();
}

void PollWatch::restart() {
  pause_ = 0;
  give_up();
}

void PollWatch::accessed(Access access, u32 address, u32 size, u32 value) {
  if (!is_watching_) return;
  if (access == Access::Read) {
    accesses_.reads_timer |= size == 4 && value == static_cast<u32>(hart_.port().time());
    return;
  }
  accesses_.stores.insert(accesses_.stores.end(), {address, bits(value, 8 * size - 1, 0)});
  if (accesses_.stores.size() > 2 * kMaxRoundStores) give_up();
}

void PollWatch::watch_accesses(bool watches) {
  if (watches && !std::exchange(is_attached_, true)) hart_.attach(*this);
  hart_.step_singly_for(*this, watches);
  is_watching_ = watches;
  accesses_ = {};
}

void PollWatch::give_up() {
  pause_ = std::clamp(2 * pause_, kShortestPause, kLongestPause);
  next_look_ = hart_.state().totals.cycles + pause_;
  last_.reset();
  watch_accesses(false);
}

}  // namespace pqvp
