#include "vp/tools/leaks/suppressions.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include "vp/text/text.hpp"
#include "vp/tools/leaks/stack_traces.hpp"

namespace pqvp::leaks {
namespace {

// Only * and ? are special, since the names of C++ functions have brackets.
bool fits(const std::string& pattern, const std::string& text) {
  const std::string escaped = replaced(replaced(pattern, "\\", "\\\\"), "[", "\\[");
  return fnmatch(escaped.c_str(), text.c_str(), 0) == 0;
}

// Without the ".part.0" of a compiler's copy, the parameters of C++, and the name of the image.
std::string plain_name(const StackFrame& frame) {
  const std::string name = name_of(frame);
  // The dots of a variadic function's parameters begin no suffix.
  std::size_t end = std::min(replaced(name, "...", "___").find('.'), name.find(" ["));
  if (const std::size_t last = name.rfind(')', end); last != std::string::npos) {
    int depth = 0;
    for (std::size_t at = last + 1; at-- > 0;) {
      depth += (name[at] == ')' ? 1 : 0) - (name[at] == '(' ? 1 : 0);
      if (depth != 0) continue;
      end = at;
      break;
    }
  }
  return end == 0 ? name : name.substr(0, end);
}

bool names_any(const std::string& pattern, std::span<const StackFrame> frames) {
  return std::ranges::any_of(frames, [&](const StackFrame& frame) {
    return fits(pattern, name_of(frame)) || fits(pattern, plain_name(frame));
  });
}

std::span<const StackFrame> own_frames(const StackTrace& trace) {
  return std::span(trace.frames).first(trace.frames.size() - callers_in(trace).size());
}

// The code that a trap has interrupted has not called the handler.
std::span<const StackFrame> true_callers(const StackTrace& trace) {
  const auto is_trapped = [](const StackFrame& frame) {
    return frame.via == StackFrame::Via::Exception || frame.via == StackFrame::Via::Interrupt;
  };
  return {trace.frames.begin() + 1, std::ranges::find_if(trace.frames, is_trapped)};
}

bool accepts(const Suppression& entry, Check check, const std::string& kind,
             const StackTrace& trace) {
  const auto names_file = [&file = trace.frames.front().file](const std::string& pattern) {
    return !file.empty() && (fits(pattern, file) || fits("*/" + pattern, file));
  };
  return entry.check.value_or(check) == check && (entry.kind.empty() || fits(entry.kind, kind)) &&
         (entry.function.empty() || names_any(entry.function, own_frames(trace))) &&
         (entry.file.empty() || names_file(entry.file)) &&
         (entry.caller.empty() || names_any(entry.caller, true_callers(trace)));
}

}  // namespace

Suppressions::Suppressions(const ToolContext& context) {
  for (const std::string& path : context.options.suppressions) {
    context.files.add_input("--suppressions", path);
    for (const Suppression& entry : read_suppressions(path)) {
      entries_.push_back({entry, {printable(entry.reason), entry.place}});
    }
  }
}

const Acceptance* Suppressions::match(Check check, std::string_view kind, const StackTrace& trace) {
  if (entries_.empty()) return nullptr;
  const std::string& known_kind = *kinds_.emplace(kind).first;
  for (const StackFrame& frame : own_frames(trace)) functions_.insert(plain_name(frame));
  for (const StackFrame& frame : true_callers(trace)) callers_.insert(plain_name(frame));
  const Acceptance* first = nullptr;
  for (Entry& entry : entries_) {
    if (!accepts(entry.wanted, check, known_kind, trace)) continue;
    entry.is_used = true;
    if (first == nullptr) first = &entry.acceptance;
  }
  return first;
}

void Suppressions::warn_of_unused(const std::set<Check>& checks, Console& console) const {
  for (const Entry& entry : entries_) {
    if (entry.is_used || (entry.wanted.check && !checks.contains(*entry.wanted.check))) continue;
    console.warn(fmt::format("{}: this suppression matched no finding; {}", entry.wanted.place,
                             explain(entry.wanted)));
  }
}

std::string Suppressions::explain(const Suppression& unused) const {
  const std::tuple<const char*, const std::string&, const std::set<std::string>&> keys[] = {
      {"kind", unused.kind, kinds_},
      {"function", unused.function, functions_},
      {"caller", unused.caller, callers_}};
  for (const auto& [key, pattern, seen] : keys) {
    if (pattern.empty() || seen.empty() ||
        std::ranges::any_of(seen, std::bind_front(fits, pattern))) {
      continue;
    }
    return fmt::format("none has the {} '{}'; {}", key, printable(pattern),
                       suggest(pattern, {seen.begin(), seen.end()}, "correct or remove it"));
  }
  return "correct or remove it";
}

std::string entry_for(Check check, std::string_view kind, const StackTrace& trace) {
  std::string text = "[[suppression]]\n";
  const auto add = [&text](std::string_view key, std::string_view value) {
    text += fmt::format("{} = {}\n", key, json_string(value));
  };
  add("check", kCheckNames[static_cast<u8>(check)]);
  add("kind", printable(kind));
  add("function", plain_name(trace.frames.front()));
  if (!true_callers(trace).empty()) add("caller", plain_name(true_callers(trace).front()));
  add("reason", "");
  return text;
}

}  // namespace pqvp::leaks
