#include "vp/host/line/uart_host.hpp"

#include <fmt/format.h>

#include "models/common/errors.hpp"
#include "vp/text/text.hpp"

namespace pqvp {
namespace {

using namespace std::chrono_literals;

constexpr u64 kMaxUartInputBytes = 16 << 20;

constexpr u64 kFewestCyclesBetweenVisits = 1000;
constexpr auto kLongestBetweenVisits = 10ms;
constexpr auto kShortestWait = 1ms;

constexpr u64 kIdleCyclesBeforeSkipping = 1000;
// Firmware that compares only the low word of a clock must not miss its timeout.
constexpr u64 kLongestSkip = 1 << 28;
constexpr auto kEndlessPolling = 1h;

constexpr u64 kPollsBeforeHint = 200'000;
constexpr u64 kPollsBeforeHintAtEnd = 1000;
constexpr u64 kMostCyclesPerPoll = 1000;

}  // namespace

UartHost::UartHost(const Options& options, Platform& platform, Console& console, RunFiles& files)
    : platform_(platform),
      core_(platform.core()),
      state_(platform.hart().state()),
      console_(console) {
  for (Uart* uart : platform.uarts()) ports_.push_back({uart->basename(), *uart});
  if (ports_.empty() && (options.uart_input || !options.uarts.empty())) {
    throw InputError(fmt::format("{}: the platform has no UART; use --set uart.enabled=true",
                                 options.uart_input ? "--uart-input" : "--uart"));
  }
  if (options.uart_input) {
    input_ = read_input_file(*options.uart_input, "UART input", kMaxUartInputBytes);
  }
  for (const std::string& given : options.uarts) add_line(given, files);
  skips_polling_ = lines_.is_live();
  core_.outside_interrupts = [this] {
    return lines_.may_interrupt() ? core::interrupt_bit(core::Cause::ExternalInterrupt) : 0;
  };
  platform.on_start.emplace_back([this] { start(); });
}

void UartHost::add_line(const std::string& given, RunFiles& files) {
  // A path may have an '=' too, but only after a colon.
  const std::size_t mark = given.find_first_of("=:");
  const bool is_named = mark != std::string::npos && given[mark] == '=';
  const std::string name = is_named ? given.substr(0, mark) : ports_.front().name;
  const auto port = std::ranges::find(ports_, name, &Port::name);
  if (port == ports_.end()) {
    std::vector<std::string> names;
    std::ranges::transform(ports_, std::back_inserter(names), &Port::name);
    throw InputError(fmt::format("--uart: the platform has no UART named '{}'; {}", printable(name),
                                 suggest(name, names)));
  }
  if (lines_.has(port->uart)) {
    throw InputError(fmt::format(
        "--uart: {} has a line already; name another UART, as in --uart NAME=pty", name));
  }
  lines_.add(name, port->uart, open_line(given.substr(is_named ? mark + 1 : 0), console_, files));
}

std::vector<Uart*> UartHost::take_free_uarts() {
  std::vector<Uart*> uarts;
  for (Port& port : ports_) {
    port.is_taken = !lines_.has(port.uart);
    if (port.is_taken) uarts.push_back(&port.uart);
  }
  return uarts;
}

void UartHost::start() {
  if (!input_.empty()) ports_.front().uart.receive(std::exchange(input_, {}));
  for (const Port& port : ports_) {
    if (!lines_.has(port.uart) && !port.is_taken) port.uart.end_input();
  }
  if (lines_.empty()) return;
  for (const Port& port : ports_) port.uart.watch_closely();
  lines_.announce();
  visit();
}

void UartHost::poll() {
  for (Port& port : ports_) {
    const u64 moved = port.uart.bytes_moved();
    if (std::exchange(port.bytes_moved, moved) != moved) note_traffic();
    if (port.uart.empty_reads() != port.empty_reads) note_poll(port);
  }
  if (lines_.empty() || core_.hart().halted()) return;
  watch_.check_round_length();
  if (state_.totals.cycles >= next_visit_) return visit();
  // RTL takes long to reach the next visit.
  if (LineSet::Clock::now() < next_exchange_) return;
  next_exchange_ = LineSet::Clock::now() + kLongestBetweenVisits;
  lines_.exchange();
}

void UartHost::note_traffic() {
  last_traffic_ = state_.totals.cycles;
  for (Port& port : ports_) {
    port.polling_since = last_traffic_;
    port.polls = 0;
  }
  if (lines_.empty()) return;
  watch_.restart();
  if (next_visit_ > last_traffic_ + kFewestCyclesBetweenVisits) plan_visit();
}

void UartHost::note_poll(Port& port) {
  port.empty_reads = port.uart.empty_reads();
  const u64 now = state_.totals.cycles;
  // The polls so far count for nothing once they have been rare on average.
  if (now - port.polling_since > ++port.polls * kMostCyclesPerPoll) {
    port.polling_since = now;
    port.polls = 0;
  }
  port.last_poll = now;
  if (port.polls == kPollsBeforeHint) hint_at_input(port, "keeps polling");
  if (skips_polling_ && !port.is_taken) skip_polling(port);
}

// Each skip is half as long as the wait so far, so that a timeout is never late by more than that.
void UartHost::skip_polling(const Port& port) {
  const u64 idle = watch_.polled(&port - ports_.data());
  if (idle < kIdleCyclesBeforeSkipping) return;
  if (lines_.is_live() || idle < cycles_in(kEndlessPolling) ||
      core_.hart().port().possible_interrupts() != 0) {
    return core_.doze(std::min(idle / 2, kLongestSkip));
  }
  platform_.host().give_up(
      fmt::format("the input of {} has ended, and the firmware has only polled it for an hour of "
                  "simulated time; end the run with exit()",
                  port.name));
}

void UartHost::visit() {
  const core::Totals before = std::exchange(totals_at_visit_, state_.totals);
  // A core whose registers stand still is in a loop that waits for an interrupt handler.
  const bool stands_still = std::exchange(registers_at_visit_, state_.x) == state_.x;
  cycles_owed_ += stands_still ? state_.totals.cycles - before.cycles
                               : state_.totals.sleep_cycles - before.sleep_cycles;
  if (lines_.exchange() || !lines_.is_live()) cycles_owed_ = 0;
  if (cycles_owed_ > cycles_in(kShortestWait)) {
    const double seconds = core_.time_of(std::exchange(cycles_owed_, 0)).to_seconds();
    lines_.wait_for_input(std::chrono::duration_cast<LineSet::Clock::duration>(seconds * 1s));
  }
  lines_.wait_for_room();
  next_visit_ = kNever;
  if (lines_.is_live()) plan_visit();
}

// Visits are frequent in a dialogue, and grow rarer as the line stays quiet.
void UartHost::plan_visit() {
  const u64 now = state_.totals.cycles;
  next_visit_ =
      now + std::max(kFewestCyclesBetweenVisits,
                     std::min((now - last_traffic_) / 2, cycles_in(kLongestBetweenVisits)));
  core_.pause_at(next_visit_);
}

void UartHost::hint_at_input(const Port& port, std::string_view doing) {
  if (lines_.is_live() || port.is_taken) return;
  console_.warn(
      lines_.has(port.uart)
          ? fmt::format("the firmware {} {}, whose line brings no more input", doing, port.name)
          : fmt::format("the firmware {} {}, which has no input; give it some with {}", doing,
                        port.name,
                        &port == &ports_.front() ? "--uart stdio or --uart-input FILE"
                                                 : fmt::format("--uart {}=stdio", port.name)));
}

void UartHost::finish(const Ending& ending) {
  const core::Halt::Reason reason = core_.hart().halted()->reason;
  const bool is_stuck =
      reason == core::Halt::Reason::EndlessWait || reason == core::Halt::Reason::EndlessLoop;
  const bool was_stopped = ending.stop == "limit" || ending.stop == "interrupted";
  for (const Port& port : ports_) {
    if (was_stopped && port.polls >= kPollsBeforeHintAtEnd &&
        state_.totals.cycles - port.last_poll <= kMostCyclesPerPoll) {
      hint_at_input(port, "keeps polling");
    }
    if (is_stuck && ending.stop == "fault" && port.uart.awaits_input()) {
      hint_at_input(port, "awaits an interrupt from");
    }
  }
  lines_.wait_for_delivery();
}

u64 UartHost::cycles_in(std::chrono::microseconds time) const {
  return static_cast<u64>(std::chrono::duration<double>(time).count() /
                          core_.time_of(1).to_seconds());
}

}  // namespace pqvp
