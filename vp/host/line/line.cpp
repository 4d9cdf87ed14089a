#include <fcntl.h>
#include <fmt/format.h>

#include <cstring>

#include "models/common/errors.hpp"
#include "vp/config/values.hpp"
#include "vp/files/streams.hpp"
#include "vp/host/line/peer_lines.hpp"
#include "vp/text/text.hpp"

namespace pqvp {
namespace {

// Its output joins that of host calls, in order. It takes standard input away from them.
class StdioLine final : public Line {
 public:
  explicit StdioLine(Console& console) : console_(console) {
    if (!console.give_up_input()) {
      throw InputError("--uart: only one UART can have stdio; give the other pty or tcp:0");
    }
  }

  void send(char byte) override { console_.write_output({&byte, 1}); }

  std::string receive() override {
    if (has_input_ended_) return "";
    std::optional<std::string> bytes = read_available(STDIN_FILENO);
    has_input_ended_ = !bytes;
    return std::move(bytes).value_or("");
  }
  bool has_input_ended() const override { return has_input_ended_; }
  pollfd awaited() const override {
    return {STDIN_FILENO, static_cast<short>(has_input_ended_ ? 0 : POLLIN), 0};
  }

 private:
  Console& console_;
  RawTerminal raw_{STDIN_FILENO, RawTerminal::Use::Person};
  bool has_input_ended_ = false;
};

// It has no input.
class FileLine final : public Line {
 public:
  explicit FileLine(OutputFile& file) : file_(file) {}

  void send(char byte) override {
    file_.append({&byte, 1});
    has_news_ = true;
  }
  void transmit() override {
    if (std::exchange(has_news_, false)) file_.flush();
  }

 private:
  OutputFile& file_;
  bool has_news_ = false;
};

std::unique_ptr<Line> open_file_line(const std::string& path, RunFiles& files) {
  std::error_code error;
  if (std::filesystem::is_character_file(path, error)) {
    Descriptor device(open(path.c_str(), O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC));
    if (!device.is_open()) {
      throw InputError(
          fmt::format("--uart: cannot open {}: {}", printable(path), std::strerror(errno)));
    }
    if (tcgetsid(device.get()) == getsid(0)) {
      throw InputError(
          fmt::format("--uart: {} is pqvp's own terminal; use --uart stdio", printable(path)));
    }
    if (isatty(device.get()) != 0) return std::make_unique<TerminalLine>(std::move(device));
  }
  return std::make_unique<FileLine>(files.add_output("--uart", path));
}

std::unique_ptr<Line> open_tcp_line(TcpLine::Role role, const std::string& text) {
  const u64 lowest = role == TcpLine::Role::Listens ? 0 : 1;
  u16 port = 0;
  try {
    port = static_cast<u16>(parse_value({"port", Unit::Count, 4000, lowest, 65535}, text).value);
  } catch (const InputError&) {
    throw InputError(
        fmt::format("--uart: '{}' is not a port from {} to 65535; the host is always 127.0.0.1",
                    printable(text), lowest));
  }
  return std::make_unique<TcpLine>(role, port);
}

}  // namespace

std::unique_ptr<Line> open_line(const std::string& kind, Console& console, RunFiles& files) {
  if (kind == "stdio") return std::make_unique<StdioLine>(console);
  if (kind == "pty") return std::make_unique<PtyLine>();
  const std::string rest = kind.substr(kind.find(':') + 1);
  if (kind.starts_with("tcp:")) return open_tcp_line(TcpLine::Role::Listens, rest);
  if (kind.starts_with("connect:")) return open_tcp_line(TcpLine::Role::Connects, rest);
  if (kind.starts_with("file:") && !rest.empty()) return open_file_line(rest, files);
  throw InputError(fmt::format(
      "--uart: '{}' is not a line; give stdio, pty, tcp:PORT, connect:PORT or file:PATH",
      printable(kind)));
}

}  // namespace pqvp
