#include "vp/host/console.hpp"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "vp/cli/signals.hpp"
#include "vp/files/streams.hpp"

namespace pqvp {
namespace {

constexpr std::size_t kBufferBytes = 1 << 16;
constexpr std::size_t kMaxWarnings = 20;
constexpr std::string_view kEraseLine = "\r\x1b[K";

}  // namespace

void Console::write_output(std::string_view bytes) {
  pending_ += bytes;
  if (pending_.size() >= kBufferBytes) flush();
}

void Console::flush() {
  if (on_flush) on_flush();
  if (pending_.empty()) return;
  if (isatty(STDOUT_FILENO) != 0) {
    clear_progress();
    mid_line_ = pending_.back() != '\n';
  }
  if (!output_failure_ && !write_all(STDOUT_FILENO, pending_)) {
    output_failure_ = std::strerror(errno);
  }
  pending_.clear();
}

bool Console::report_output_failure() {
  flush();
  if (output_failure_) report("pqvp: cannot write to standard output: " + *output_failure_ + "\n");
  return has_output_failed();
}

void Console::write_error(std::string_view bytes) {
  flush();
  clear_progress();
  write_all(STDERR_FILENO, bytes);
  if (!bytes.empty()) mid_line_ = bytes.back() != '\n';
}

void Console::report(std::string_view lines) {
  flush();
  write_error(mid_line_ && isatty(STDERR_FILENO) != 0 ? "\n" : "");
  write_error(lines);
}

std::size_t Console::read_input(std::span<char> buffer) {
  if (!has_input_) {
    warn("--uart stdio has standard input, so host calls find it empty");
    return 0;
  }
  flush();
  clear_progress();
  // A read takes a whole line, however the host delivers it, so that cycle counts repeat.
  std::size_t count = 0;
  while (count < buffer.size() && !stop_requested()) {
    const ssize_t got = ::read(STDIN_FILENO, &buffer[count], 1);
    if (got < 0 && wait_until_ready(STDIN_FILENO, POLLIN)) continue;
    if (got != 1 || buffer[count++] == '\n') break;
  }
  return count;
}

void Console::warn(const std::string& message) {
  if (warnings_.size() > kMaxWarnings || !warnings_.insert(message).second) return;
  report("pqvp: warning: " +
         (warnings_.size() > kMaxWarnings ? "further warnings are left out" : message) + "\n");
}

void Console::show_progress(std::string_view line) {
  // The progress would erase the firmware's unfinished line, or disturb a dialogue with it.
  if (mid_line_ || !has_input_) return;
  write_all(STDERR_FILENO, std::string(kEraseLine) + std::string(line));
  progress_shown_ = true;
}

void Console::clear_progress() {
  if (progress_shown_) write_all(STDERR_FILENO, kEraseLine);
  progress_shown_ = false;
}

}  // namespace pqvp
