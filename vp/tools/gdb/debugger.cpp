#include <fmt/format.h>

#include <chrono>

#include "vp/cli/signals.hpp"
#include "vp/tools/gdb/connection.hpp"
#include "vp/tools/gdb/monitor.hpp"
#include "vp/tools/control/registers.hpp"
#include "vp/tools/control/stop_points.hpp"
#include "vp/tools/tool.hpp"

namespace pqvp {
namespace gdb {
namespace {

using control::Registers;
using control::StopPoints;
using Clock = std::chrono::steady_clock;

constexpr std::string_view kError = "E01";
constexpr auto kPollInterval = std::chrono::milliseconds(5);

// Stop replies, by gdb's numbers for signals.
constexpr std::string_view kInterrupted = "T02";
constexpr std::string_view kIllegal = "T04";
constexpr std::string_view kTrapped = "T05";
constexpr std::string_view kAborted = "T06";
constexpr std::string_view kSegmentationFault = "T0b";

std::string verdict(bool succeeded) { return std::string(succeeded ? "OK" : kError); }

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

// Serves gdb from the hart's slow path, just before an instruction.
class Debugger final : public Tool, private core::Observer {
 public:
  explicit Debugger(const ToolContext& context)
      : context_(context),
        core_(context.platform.core()),
        connection_(*context.options.gdb_port),
        registers_(context.platform),
        points_(context.platform) {
    core_.hart().attach(*this);
    const auto watch = [this](Access access, u32 address, u32 size) {
      stop_for_watchpoint(points_.watching(access, address, size));
    };
    context.platform.on_dma.emplace_back(
        [watch](const Block& /*block*/, auto... access) { watch(access...); });
    context.platform.coprocessor_port().on_access = watch;
  }

  void start() override {
    context_.console.report(
        fmt::format("pqvp: waiting for gdb: target remote {}\n", connection_.address()));
    connection_.accept();
    stop_soon(std::string(kTrapped));
  }

  void poll() override {
    if (!connection_.is_open()) return;
    stop_for_watchpoint(points_.changed());
    if (Clock::now() < next_poll_) return;
    next_poll_ = Clock::now() + kPollInterval;
    // A hart that sleeps until input comes has not reached the instruction at which it would stop.
    if (due_stop_ == kInterrupted && !core_.hart().halted())
      return serve(std::exchange(due_stop_, ""));
    // A dropped connection also stops the hart, and is cleaned up there.
    if (connection_.take_interrupt() || !connection_.is_open())
      stop_soon(std::string(kInterrupted));
  }

  void finish(Ending& ending) override {
    if (!connection_.is_open()) return;
    if (ending.status >= kStatusMismatch && ending.stop != "exit" && ending.stop != "interrupted") {
      print(ending.message + "\n");
      serve(std::string(signal_for(*core_.hart().halted())));
    }
    connection_.send(fmt::format("W{:02x}", ending.status));
  }

 private:
  static std::string_view signal_for(const core::Halt& halt) {
    if (!halt.trap) return kAborted;
    if (halt.trap->cause == core::Cause::IllegalInstruction) return kIllegal;
    return halt.trap->cause == core::Cause::Breakpoint ? kTrapped : kSegmentationFault;
  }

  void stop_soon(std::string reply) {
    due_stop_ = std::move(reply);
    core_.hart().step_singly_for(*this, true);
  }

  void stop_for_watchpoint(const std::string& reason) {
    if (!reason.empty()) stop_soon(std::string(kTrapped) + reason);
  }

  bool before(const core::Instruction& in) override {
    const u32 pc = core_.hart().state().pc;
    const bool resumes = std::exchange(resumed_at_, std::nullopt) == pc;
    std::string reply = resumes ? "" : std::exchange(due_stop_, "");
    if (!resumes && reply.size() <= kTrapped.size() && points_.breaks_at(pc)) {
      reply = reply == kInterrupted ? reply : fmt::format("{}swbreak:;", kTrapped);
    }
    if (reply.empty() && !(resumes && stopped_for_access_)) {
      if (const std::string reason = points_.watching(in); !reason.empty())
        reply = std::string(kTrapped) + reason;
    }
    if (reply.empty()) return false;
    stopped_for_access_ = reply.find("watch") != std::string::npos && !points_.watching(in).empty();
    serve(reply);
    resumed_at_ = core_.hart().state().pc;
    return true;
  }

  void retired(const core::Instruction& in, u32 /*pc*/) override {
    if (in.kind() == core::Kind::Offload || in.kind() == core::Kind::Ebreak) {
      stop_for_watchpoint(points_.changed());
    }
  }

  // Answers gdb's packets until it resumes the hart or disconnects.
  void serve(const std::string& stop_reply) {
    context_.console.flush();
    stop_reply_ = stop_reply;
    if (is_running_) connection_.send(stop_reply);
    is_running_ = false;
    core_.hart().step_singly_for(*this, false);
    while (!is_running_) {
      const std::optional<std::string> packet = connection_.receive();
      if (!packet) break;
      if (const std::optional<std::string> reply = answer(*packet)) connection_.send(*reply);
    }
    if (!connection_.is_open()) points_.clear();
    if (stop_requested()) core_.request_halt();
    points_.arm();
  }

  std::optional<std::string> answer(std::string_view packet) {
    if (packet.empty()) return "";
    const char command = packet.front();
    std::string_view rest = packet.substr(1);
    switch (command) {
      case '?': return stop_reply_;
      case 'g': return read_registers();
      case 'G': return verdict(write_registers(rest));
      case 'p': return read_register(rest);
      case 'P': return verdict(write_register(rest));
      case 'm': return read_memory(rest);
      case 'M':
      case 'X': return verdict(write_memory(rest, command == 'M'));
      case 'Z':
      case 'z': return change_point(rest, command == 'Z');
      case 'c':
      case 's':
        if (!rest.empty()) return std::string(kError);  // gdb sets the program counter itself.
        return resume(command == 's');
      case 'C':
      case 'S': return resume(command == 'S');
      case 'H':
      case 'T': return "OK";
      case 'D': connection_.send("OK"); [[fallthrough]];
      case 'k':
        if (command == 'k') core_.request_halt();
        connection_.close();
        return std::nullopt;
      default: return answer_query(packet);
    }
  }

  std::string answer_query(std::string_view packet) {
    if (packet.starts_with("qSupported")) {
      return fmt::format("PacketSize={:x};qXfer:features:read+;QStartNoAckMode+;swbreak+;hwbreak+",
                         kMaxPacketBytes - 1);
    }
    if (packet == "QStartNoAckMode") {
      connection_.stop_acknowledging();
      return "OK";
    }
    if (packet.starts_with("qAttached")) return "1";  // Makes gdb detach, not kill, on quit.
    if (take_prefix(packet, "qXfer:features:read:target.xml:")) return read_description(packet);
    if (!take_prefix(packet, "qRcmd,")) return "";
    const std::optional<std::string> command = from_hex(packet);
    if (command) print(answer_monitor(*command, context_.platform));
    return verdict(command.has_value());
  }

  std::nullopt_t resume(bool steps) {
    is_running_ = true;
    due_stop_.clear();
    if (steps) stop_soon(std::string(kTrapped));
    return std::nullopt;
  }

  void print(std::string_view text) {
    constexpr std::size_t kPiece = 256;
    for (std::size_t at = 0; at < text.size(); at += kPiece) {
      connection_.send("O" + to_hex(text.substr(at, kPiece)));
    }
  }

  std::string read_description(std::string_view range) const {
    const std::optional<u32> offset = take_number(range, ',');
    const std::optional<u32> size = take_number(range);
    const std::string xml = registers_.describe();
    if (!offset || !size || *offset > xml.size()) return std::string(kError);
    return (u64{*offset} + *size < xml.size() ? "m" : "l") + xml.substr(*offset, *size);
  }

  std::string read_registers() const {
    std::string bytes;
    for (u32 number = 0; number <= Registers::kPc; ++number) bytes += *registers_.read(number);
    return to_hex(bytes);
  }

  bool write_registers(std::string_view hex) {
    const std::optional<std::string> bytes = from_hex(hex);
    if (!bytes || bytes->size() != sizeof(u32) * (Registers::kPc + 1)) return false;
    for (u32 number = 0; number <= Registers::kPc; ++number) {
      registers_.write(number, bytes->substr(sizeof(u32) * number, sizeof(u32)));
    }
    return true;
  }

  std::string read_register(std::string_view text) const {
    const std::optional<u32> number = take_number(text);
    const std::optional<std::string> bytes = number ? registers_.read(*number) : std::nullopt;
    return bytes ? to_hex(*bytes) : std::string(kError);
  }

  bool write_register(std::string_view text) {
    const std::optional<u32> number = take_number(text, '=');
    const std::optional<std::string> bytes = from_hex(text);
    return number && bytes && registers_.write(*number, *bytes);
  }

  // An answer may be short, and gdb then asks for the rest.
  std::string read_memory(std::string_view text) const {
    const std::optional<u32> address = take_number(text, ',');
    const std::optional<u32> size = take_number(text);
    if (!address || !size) return std::string(kError);
    for (u32 part = std::min<u32>(*size, kMaxPacketBytes / 2 - 1); part != 0; part /= 2) {
      if (const auto bytes = context_.platform.memory().read(*address, part)) return to_hex(*bytes);
    }
    return std::string(kError);
  }

  bool write_memory(std::string_view text, bool is_hex) {
    const std::optional<u32> address = take_number(text, ',');
    const std::optional<u32> size = take_number(text, ':');
    const std::optional<std::string> bytes = is_hex ? from_hex(text) : std::string(text);
    if (!address || !size || !bytes || bytes->size() != *size) return false;
    core_.forget_code();
    return context_.platform.memory().read(*address, *size) &&
           context_.platform.memory().write(*address, *bytes);
  }

  std::string change_point(std::string_view text, bool inserts) {
    const std::optional<u32> kind = take_number(text, ',');
    const std::optional<u32> address = take_number(text, ',');
    const std::optional<u32> size = take_number(text);
    if (!kind || !address || !size) return std::string(kError);
    if (*kind > static_cast<u32>(StopPoints::Kind::Access)) return "";
    if (inserts) return verdict(points_.insert(StopPoints::Kind{*kind}, {*address, *size}));
    points_.remove(StopPoints::Kind{*kind}, {*address, *size});
    return "OK";
  }

  ToolContext context_;
  core::Core& core_;
  Connection connection_;
  Registers registers_;
  StopPoints points_;
  bool is_running_ = false;  // Whether gdb is waiting for a stop reply.
  std::string stop_reply_;
  std::string due_stop_;  // The stop reply to send before the next instruction.
  // Where the hart resumed. That instruction does not stop again, except for a watchpoint that it
  // has not yet reported.
  std::optional<u32> resumed_at_;
  bool stopped_for_access_ = false;
  Clock::time_point next_poll_;
};

}  // namespace
}  // namespace gdb

std::unique_ptr<Tool> make_debugger(const ToolContext& context) {
  return context.options.gdb_port ? std::make_unique<gdb::Debugger>(context) : nullptr;
}

}  // namespace pqvp
