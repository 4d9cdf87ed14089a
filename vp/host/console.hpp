#pragma once

#include <functional>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace pqvp {

// The program's three streams. Standard output carries the firmware's output and nothing else.
class Console {
 public:
  Console() = default;
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console() { flush(); }

  void write_output(std::string_view bytes);
  void write_error(std::string_view bytes);
  // Returns how many bytes it read: 0 at the end of the input or after a signal.
  std::size_t read_input(std::span<char> buffer);
  // From now on `read_input` finds none. Returns false if someone has taken it already.
  bool give_up_input() { return std::exchange(has_input_, false); }

  // Comes before each wait for the user, and so also lets other buffered output go.
  void flush();
  std::function<void()> on_flush;

  // A message of our own, which on a terminal starts a new line.
  void report(std::string_view lines);
  // Each different warning is shown once, up to a limit.
  void warn(const std::string& message);
  // Replaces the line of progress, which is taken away before anything else is written.
  void show_progress(std::string_view line);

  bool has_output_failed() const { return output_failure_.has_value(); }
  // Flushes. If standard output could not be written, says why and returns true.
  bool report_output_failure();

 private:
  void clear_progress();

  std::string pending_;
  std::set<std::string> warnings_;
  std::optional<std::string> output_failure_;
  bool has_input_ = true;
  bool progress_shown_ = false;
  bool mid_line_ = false;
};

}  // namespace pqvp
