#include "vp/tools/leaks/call_paths.hpp"

#include <fmt/format.h>

namespace pqvp::leaks {
namespace {

using SourceKind = Source::Kind;

constexpr std::size_t kShownCallers = 24;
constexpr std::size_t kShownSourceFrames = 6;

// Returns whether any of them is new. The unknown source, which stands for all the rest, is last.
bool add_sources(std::vector<Source>& sources, const std::vector<Source>& more) {
  const std::size_t before = sources.size();
  const auto add = [&sources](const Source& source) {
    const bool is_known = std::ranges::any_of(sources, [&](const Source& other) {
      return other.kind == source.kind && other.symbol == source.symbol &&
             are_alike(other.stack.frames, source.stack.frames);
    });
    if (is_known) return true;
    if (sources.size() >= Origins::kMaxMembers && source.kind != SourceKind::Unknown) return false;
    sources.push_back(source);
    return true;
  };
  const auto is_named = [](const Source& source) { return source.kind != SourceKind::Unknown; };
  bool has_others = !std::ranges::all_of(more, is_named);
  for (const Source& source : more) {
    if (is_named(source) && !add(source)) has_others = true;
  }
  if (has_others) add({});
  std::ranges::stable_partition(sources, is_named);
  return sources.size() != before;
}

std::string format_source(const Source& source, bool is_secret) {
  std::string_view words;
  switch (source.kind) {
    case SourceKind::Unknown: return "from a place that was not recorded\n";
    case SourceKind::Ram: return "from RAM that nothing has written\n";
    case SourceKind::Variable:
      return fmt::format("from the variable {}, which no image loads\n", source.symbol);
    case SourceKind::Mark: words = is_secret ? "marked secret" : "marked uninitialised"; break;
    case SourceKind::Stack: words = "from a stack frame made"; break;
    case SourceKind::Heap: words = "from memory allocated"; break;
  }
  const StackTrace trace = up_to_main(source.stack);
  const std::span<const StackFrame> frames = trace.frames;
  return fmt::format(
      "{}{}{}", words, format_frames(frames.first(1), false, " ", 1),
      format_frames(frames.subspan(1), trace.is_truncated, "    ", kShownSourceFrames));
}

}  // namespace

AddedPath add_path(Trail& trail, CallPath path) {
  const std::vector<Source> origins = std::exchange(path.origins, {});
  add_sources(trail.origins, origins);
  const auto known = std::ranges::find_if(trail.paths, [&](const CallPath& other) {
    return are_alike(callers_in(other.stack), callers_in(path.stack));
  });
  const auto index = static_cast<std::size_t>(known - trail.paths.begin());
  if (index == kMaxPaths) {
    trail.has_more_paths = true;
    return {};
  }
  if (index == trail.paths.size()) trail.paths.push_back(std::move(path));
  return {index, add_sources(trail.paths[index].origins, origins)};
}

std::string format_path(const CallPath& path, Plane::Subject subject) {
  const StackTrace trace = up_to_main(path.stack);
  std::string text = format_frames(callers_in(trace), trace.is_truncated, "  ", kShownCallers);
  for (const Source& source : path.origins) {
    text += &source == path.origins.data() ? "  " : "  or ";
    text += format_source(source, subject == Plane::Subject::Secrets);
  }
  return text;
}

}  // namespace pqvp::leaks
