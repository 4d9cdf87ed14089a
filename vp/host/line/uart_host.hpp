#pragma once

#include "vp/host/line/line_set.hpp"
#include "vp/host/line/poll_watch.hpp"
#include "vp/report/ending.hpp"

namespace pqvp {

// Gives the UARTs their input and their lines, and keeps simulated time in step with those.
//
// While a line is live, the core stops at *visits*, where bytes are exchanged. A sleeping core
// skips to the next visit, and one that only polls is made to skip too. The visit then waits on the
// host for as long as was skipped, so waiting costs no CPU time and timers keep the host's pace.
class UartHost {
 public:
  // Throws InputError.
  UartHost(const Options& options, Platform& platform, Console& console, RunFiles& files);

  // Hands over the UARTs that have no line, whose input then does not end at the start.
  std::vector<Uart*> take_free_uarts();

  // Call this from Core::on_quantum, which also follows each access to a device.
  void poll();
  void finish(const Ending& ending);

 private:
  struct Port {
    std::string name;
    Uart& uart;
    bool is_taken = false;
    u64 empty_reads = 0;  // As they were last seen.
    u64 bytes_moved = 0;
    u64 polls = 0;  // Those in close succession, with no byte moved in between.
    u64 polling_since = 0;
    u64 last_poll = 0;
  };

  void add_line(const std::string& given, RunFiles& files);
  void start();
  void note_traffic();
  void note_poll(Port& port);
  void skip_polling(const Port& port);
  void visit();
  void plan_visit();
  void hint_at_input(const Port& port, std::string_view doing);
  u64 cycles_in(std::chrono::microseconds time) const;

  Platform& platform_;
  core::Core& core_;
  const core::HartState& state_;
  Console& console_;
  std::vector<Port> ports_;
  std::string input_;
  LineSet lines_{console_};
  PollWatch watch_{core_.hart()};
  bool skips_polling_ = false;

  u64 next_visit_ = kNever;
  u64 last_traffic_ = 0;
  core::Totals totals_at_visit_;
  decltype(core::HartState::x) registers_at_visit_{};
  u64 cycles_owed_ = 0;  // Skipped, but not yet waited for.
  LineSet::Clock::time_point next_exchange_;
};

}  // namespace pqvp
