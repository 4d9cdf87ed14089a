#include "vp/host/line/line_set.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "vp/cli/signals.hpp"

namespace pqvp {
namespace {

using namespace std::chrono_literals;

// Past these, the peer and the firmware have to wait.
constexpr std::size_t kMaxUnreadBytes = 1 << 20;
constexpr std::size_t kMaxUnsentBytes = 16 << 20;
// Nothing tells us when a peer opens a pseudo-terminal or reads from it, so we look this often.
constexpr LineSet::Clock::duration kLookInterval = 10ms;
constexpr auto kQuietDelivery = 1s;
constexpr auto kDeliveryPatience = 10s;

}  // namespace

void LineSet::add(const std::string& name, Uart& uart, std::unique_ptr<Line> line) {
  uart.transmit_to([line = line.get()](char byte) { line->send(byte); });
  links_.push_back({name, uart, std::move(line)});
  console_.on_flush = [this] {
    for (const Link& link : links_) link.line->transmit();
  };
}

bool LineSet::has(const Uart& uart) const {
  return std::ranges::any_of(links_, [&uart](const Link& link) { return &link.uart == &uart; });
}

void LineSet::announce() const {
  for (const Link& link : links_) {
    const std::string address = link.line->address();
    if (!address.empty()) console_.report(fmt::format("pqvp: {} is on {}\n", link.name, address));
  }
}

bool LineSet::is_live() const {
  return std::ranges::any_of(links_,
                             [](const Link& link) { return !link.line->has_input_ended(); });
}

bool LineSet::may_interrupt() const {
  return std::ranges::any_of(links_, [](const Link& link) {
    return !link.line->has_input_ended() && link.uart.awaits_input();
  });
}

bool LineSet::exchange() {
  console_.flush();
  bool has_news = false;
  for (const auto& [name, uart, line] : links_) {
    while (!line->has_input_ended() && uart.unread() < kMaxUnreadBytes) {
      const std::string bytes = line->receive();
      if (bytes.empty() && !line->has_input_ended()) break;
      uart.receive(bytes);
      has_news = true;
    }
    if (line->has_input_ended()) uart.end_input();
  }
  return has_news;
}

void LineSet::sleep(Clock::duration longest) const {
  std::vector<pollfd> awaited;
  for (const Link& link : links_) {
    pollfd request = link.line->awaited();
    if (link.uart.unread() >= kMaxUnreadBytes) request.events &= ~POLLIN;
    if (request.events != 0) awaited.push_back(request);
  }
  const timespec timeout{0, std::chrono::nanoseconds(std::min(longest, kLookInterval)).count()};
  ppoll(awaited.data(), awaited.size(), &timeout, nullptr);
}

void LineSet::wait_for_input(Clock::duration patience) {
  const Clock::time_point end = Clock::now() + patience;
  while (patience > 0s && !stop_requested()) {
    sleep(patience);
    if (exchange()) return;
    patience = end - Clock::now();
  }
}

void LineSet::wait_for_room() {
  for (const Link& link : links_) {
    while (link.line->unsent() >= kMaxUnsentBytes && !stop_requested()) {
      console_.warn(fmt::format("{} MiB of output wait for the peer of {}, so the run waits too",
                                kMaxUnsentBytes >> 20, link.name));
      sleep(kLookInterval);
      exchange();
    }
  }
}

void LineSet::wait_for_delivery() {
  for (const auto& [name, uart, line] : links_) {
    Clock::time_point last_progress = Clock::now();
    bool has_said_so = false;
    for (std::size_t unsent = line->unsent(); console_.flush(), !line->has_delivered();) {
      if (std::exchange(unsent, line->unsent()) != line->unsent()) last_progress = Clock::now();
      const Clock::duration waited = Clock::now() - last_progress;
      if (waited > (stop_requested() ? 10 * kLookInterval : kDeliveryPatience)) {
        console_.warn(fmt::format("no peer has taken the last output of {}, so it is lost", name));
        break;
      }
      if (waited > kQuietDelivery && !std::exchange(has_said_so, true)) {
        console_.report(fmt::format("pqvp: waiting for a peer to take the output of {}\n", name));
      }
      // A peer may not read until it has finished writing.
      for (const Link& link : links_) link.line->receive();
      sleep(kLookInterval);
    }
  }
}

}  // namespace pqvp
