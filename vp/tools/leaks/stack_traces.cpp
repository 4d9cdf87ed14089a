#include "vp/tools/leaks/stack_traces.hpp"

#include <fmt/format.h>

namespace pqvp::leaks {
namespace {

using Via = StackFrame::Via;

Via via_of(CallStack::Link link) {
  switch (link) {
    case CallStack::Link::Call: return Via::Call;
    case CallStack::Link::TailCall: return Via::TailCall;
    case CallStack::Link::Exception: return Via::Exception;
    case CallStack::Link::Interrupt: return Via::Interrupt;
    default: return Via::None;
  }
}

}  // namespace

const StackTraces::Place& StackTraces::place_of(u32 pc) {
  const auto [known, is_new] = places_.try_emplace(pc);
  Place& place = known->second;
  if (!is_new) return place;
  place.function = image_.function_at(pc).value_or("");
  place.location = lines_.describe(pc);
  for (const auto& [function, line] : lines_.frames(pc)) {
    const Via via = place.frames.empty() ? Via::None : Via::Inlining;
    place.frames.push_back({via, pc, function, line.file, line.number});
  }
  return place;
}

StackTrace StackTraces::of(Site site) {
  StackTrace trace;
  const Place* inner = nullptr;
  for (std::size_t calls = 0; site > CallStack::kLostCallers && calls <= kMaxCalls; ++calls) {
    const CallStack::Step& step = calls_.step(site);
    site = step.caller;
    const Place& place = place_of(step.pc);
    // A function may jump to a part of itself that has a symbol of its own, and back.
    const bool is_back = step.link == CallStack::Link::TailCall && inner != nullptr &&
                         !place.function.empty() && place.function == inner->function;
    if (is_back) continue;
    const auto added =
        trace.frames.insert(trace.frames.end(), place.frames.begin(), place.frames.end());
    added->via = via_of(step.link);
    inner = &place;
  }
  trace.is_truncated = site != CallStack::kNoCaller;
  return trace;
}

std::string name_of(const StackFrame& frame) {
  return frame.function.empty() ? fmt::format("{:#010x}", frame.address) : frame.function;
}

std::span<const StackFrame> callers_in(const StackTrace& trace) {
  const auto is_own = [](const StackFrame& frame) {
    return frame.via == Via::None || frame.via == Via::Inlining;
  };
  return {std::ranges::find_if_not(trace.frames, is_own), trace.frames.end()};
}

bool are_alike(std::span<const StackFrame> one, std::span<const StackFrame> other) {
  const auto uninterrupted = [](std::span<const StackFrame> frames) {
    return std::span(frames.begin(), std::ranges::find(frames, Via::Interrupt, &StackFrame::via));
  };
  return std::ranges::equal(
      uninterrupted(one), uninterrupted(other), [](const StackFrame& a, const StackFrame& b) {
        return a.via == b.via && a.function == b.function && a.file == b.file && a.line == b.line &&
               (!a.file.empty() || a.address == b.address);
      });
}

StackTrace up_to_main(StackTrace trace) {
  const auto outermost =
      std::ranges::find(trace.frames.rbegin(), trace.frames.rend(), "main", &StackFrame::function);
  if (outermost == trace.frames.rend()) return trace;
  trace.frames.erase(outermost.base(), trace.frames.end());
  return trace;
}

std::string format_frames(std::span<const StackFrame> frames, bool has_more,
                          std::string_view indent, std::size_t limit) {
  constexpr std::string_view kWords[] = {
      "in",          "inlined in", "called from", "tail-called from", "handling an exception in",
      "interrupting"};
  std::string text;
  for (const StackFrame& frame : frames.first(std::min(limit, frames.size()))) {
    text += fmt::format("{}{} {}", indent, kWords[static_cast<u8>(frame.via)], name_of(frame));
    if (!frame.file.empty()) {
      text += fmt::format(" at {}:{}", frame.file, frame.line);
    } else if (!frame.function.empty()) {
      text += fmt::format(" at {:#010x}", frame.address);
    }
    text += '\n';
  }
  if (has_more || frames.size() > limit) text += fmt::format("{}and further callers\n", indent);
  return text;
}

}  // namespace pqvp::leaks
