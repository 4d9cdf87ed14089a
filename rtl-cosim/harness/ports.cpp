#include "rtl-cosim/harness/ports.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cctype>

namespace pqvp {
namespace {

using plugin::Direction;

constexpr unsigned kWidestData = 512;

std::string folded(std::string_view name) {
  std::string lower(name);
  for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<u8>(letter)));
  return lower;
}

std::string_view without_suffix(std::string_view name) {
  return name.ends_with("_i") || name.ends_with("_o") ? name.substr(0, name.size() - 2) : name;
}

Direction direction_of(std::string_view signal) {
  return signal.ends_with("_o") ? Direction::Output : Direction::Input;
}

// A prefix may be given with or without its underscore.
std::string prefixed(std::string_view prefix, std::string_view name) {
  const bool needs_underscore = !prefix.empty() && !prefix.ends_with('_');
  return fmt::format("{}{}{}", prefix, needs_underscore ? "_" : "", name);
}

bool spells(std::string_view port, std::string_view signal) {
  const std::string lower = folded(signal);
  return folded(port) == lower || folded(port) == without_suffix(lower);
}

std::string describe(Direction direction, Widths widths) {
  return fmt::format("{} of width {}{}", direction == Direction::Input ? "input" : "output",
                     widths.least,
                     widths.most == widths.least ? "" : fmt::format(" to {}", widths.most));
}

}  // namespace

Signal::Signal(void* place, unsigned width, bool exists)
    : place_(place),
      width_(width),
      mask_(~u64{0} >> (64 - std::min(width, 64U))),
      exists_(exists) {}

u32 Signal::hash() const {
  constexpr u32 kFnvPrime = 0x01000193;
  u32 sum = 0;
  for (const u8 byte : bytes()) sum = (sum ^ byte) * kFnvPrime;
  return sum;
}

Ports::Ports(std::span<const plugin::Port> all, const Renames& renames,
             std::function<void(std::string_view)> refuse)
    : all_(all), refuse_(std::move(refuse)) {
  for (const auto& [ours, theirs] : renames) {
    const auto port = std::ranges::find(all_, theirs, &plugin::Port::name);
    if (port == all_.end()) {
      refuse_(fmt::format("it lacks the port {}, which ports.{} names", theirs, ours));
    }
    renames_[ours] = &*port;
  }
}

const plugin::Port* Ports::find_renamed(std::string_view wanted) {
  for (const auto& [ours, port] : renames_) {
    if (!spells(ours, wanted)) continue;
    used_renames_.insert(ours);
    return port;
  }
  return nullptr;
}

const plugin::Port* Ports::find(std::string_view name) {
  if (const plugin::Port* const renamed = find_renamed(name)) return renamed;
  const auto found = std::ranges::find(all_, name, &plugin::Port::name);
  return found == all_.end() ? nullptr : &*found;
}

const plugin::Port* Ports::find_signal(std::string_view prefix, std::string_view name) {
  const std::string whole = prefixed(prefix, name);
  if (const plugin::Port* const exact = find(whole)) return exact;
  if (const plugin::Port* const renamed = find_renamed(name)) return renamed;
  // Two buses of one kind may share their names, and differ only in direction.
  const auto found = std::ranges::find_if(all_, [&](const plugin::Port& port) {
    return port.direction == direction_of(name) &&
           (spells(port.name, whole) || spells(port.name, fmt::format("{}{}", prefix, name)));
  });
  return found == all_.end() ? nullptr : &*found;
}

Signal Ports::fit(const plugin::Port& port, Direction direction, Widths widths) const {
  if (port.direction != direction || port.width < widths.least || port.width > widths.most) {
    refuse_(fmt::format("its port {} is an {} and must be an {}", port.name,
                        describe(port.direction, {port.width}), describe(direction, widths)));
  }
  return {port.value, port.width};
}

Signal Ports::require(std::string_view name, Direction direction, Widths widths) {
  const plugin::Port* const port = find(name);
  if (port == nullptr) {
    refuse_(fmt::format("it lacks the port {}, an {}", name, describe(direction, widths)));
  }
  return fit(*port, direction, widths);
}

Signal Ports::require_signal(std::string_view prefix, std::string_view name, Widths widths) {
  if (const plugin::Port* const port = find_signal(prefix, name)) {
    return fit(*port, direction_of(name), widths);
  }
  const std::string whole = prefixed(prefix, name);
  for (const plugin::Port& port : all_) {
    if (spells(port.name, whole)) return fit(port, direction_of(name), widths);
  }
  return require(whole, direction_of(name), widths);
}

Signal Ports::optional_signal(std::string_view prefix, std::string_view name, Widths widths,
                              u64 if_absent) {
  if (const plugin::Port* const port = find_signal(prefix, name)) {
    return fit(*port, direction_of(name), widths);
  }
  return stand_in(widths.least, if_absent);
}

Signal Ports::stand_in(unsigned width, u64 value) {
  const Signal signal(stand_ins_.emplace_back().data(), width, false);
  signal.set(value);
  return signal;
}

void Ports::require_all_renames_used() const {
  for (const auto& [ours, port] : renames_) {
    if (used_renames_.contains(ours)) continue;
    refuse_(fmt::format("ports.{} is not a signal that pqvp looks for on this block", ours));
  }
}

Signal PortGroup::require_data(std::string_view name) const {
  const plugin::Port* const port = ports.find_signal(prefix, name);
  const unsigned width = port == nullptr ? 32 : std::bit_floor(port->width);
  return require(name, {std::clamp(width, 32U, kWidestData)});
}

}  // namespace pqvp
