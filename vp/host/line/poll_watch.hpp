#pragma once

#include <optional>
#include <vector>

#include "models/core/hart/hart.hpp"

namespace pqvp {

// Tells firmware that only waits for a UART from firmware that works between its polls.
//
// A *round* runs from one poll to the next from the same place. It is idle if it leaves the
// registers as they were, and stores what the round before stored. A loop with a timeout reads a
// clock, so there values may also move as far as that clock has.
class PollWatch final : private core::Observer {
 public:
  explicit PollWatch(core::Hart& hart) : hart_(hart) {}

  // The firmware has just found a UART empty. Returns for how many cycles it has been idle, if this
  // ends an idle round, and otherwise 0.
  u64 polled(std::size_t uart);
  // Call this at least once a quantum.
  void check_round_length();
  // Call this when a byte has moved, which is work.
  void restart();

 private:
  struct Accesses {
    std::vector<u32> stores;  // Each one's address and value.
    bool reads_timer = false;
  };
  struct Moment {
    std::array<u32, 3> place;  // The UART, the program counter and the return address.
    core::Totals totals;
    u64 time;
    std::vector<u32> registers;
    std::optional<Accesses> accesses;  // Those of the round that ended here, if it was watched.
  };

  void accessed(Access access, u32 address, u32 size, u32 value) override;
  bool is_idle(const Moment& before, const Moment& now) const;
  // Within the last instructions.
  bool has_used_csr(u64 instructions) const;
  void watch_accesses(bool watches);
  void give_up();

  core::Hart& hart_;
  std::optional<Moment> last_;
  Accesses accesses_;
  bool is_attached_ = false;
  bool is_watching_ = false;
  unsigned other_polls_ = 0;  // Those from other places in this round.
  u64 idle_since_ = 0;
  u64 next_look_ = 0;
  u64 pause_ = 0;
};

}  // namespace pqvp
