#pragma once

#include <unordered_map>

#include "vp/loader/source_lines.hpp"
#include "vp/report/findings.hpp"
#include "vp/tools/leaks/call_stack.hpp"

namespace pqvp::leaks {

// Puts names and source lines to the sites of a CallStack.
class StackTraces {
 public:
  static constexpr std::size_t kMaxCalls = 64;

  // What the image says of one instruction.
  struct Place {
    std::string function;            // The symbol, or empty.
    std::string location;            // As a message shows it.
    std::vector<StackFrame> frames;  // The innermost, and then those that it is inlined in.
  };

  StackTraces(const Firmware& image, const CallStack& calls)
      : image_(image), lines_(image), calls_(calls) {}

  const Place& place_of(u32 pc);
  StackTrace of(Site site);

 private:
  const Firmware& image_;
  SourceLines lines_;
  const CallStack& calls_;
  std::unordered_map<u32, Place> places_;
};

// A frame's function or, if it has no symbol, its address.
std::string name_of(const StackFrame& frame);
// The frames after those of the instruction itself.
std::span<const StackFrame> callers_in(const StackTrace& trace);
// Whether they are the same in the source. An unrolled loop has many addresses for one line.
// What an interrupt has interrupted is a matter of chance, and does not count.
bool are_alike(std::span<const StackFrame> one, std::span<const StackFrame> other);
// Without the start-up code, which is the same for every finding.
StackTrace up_to_main(StackTrace trace);
// A line for each of the first frames.
std::string format_frames(std::span<const StackFrame> frames, bool has_more,
                          std::string_view indent, std::size_t limit);

}  // namespace pqvp::leaks
