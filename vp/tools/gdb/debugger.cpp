#include <fmt/format.h>

#include "vp/text/text.hpp"
#include "vp/tools/gdb/connection.hpp"
#include "vp/tools/gdb/inspector.hpp"
#include "vp/tools/gdb/monitor.hpp"

namespace pqvp {
namespace gdb {
namespace {

using control::Stop;

// gdb's own numbers.
enum Signal : u8 {
  kSigint = 2,
  kSigill = 4,
  kSigtrap = 5,
  kSigabrt = 6,
  kSigkill = 9,
  kSigsegv = 11
};

constexpr std::string_view kByInterrupt = "interrupt";

Signal signal_for(const Stop& stop) {
  if (stop.detail == kByInterrupt) return kSigint;
  if (stop.ending.stop.empty()) return kSigtrap;
  if (!stop.trap) return kSigabrt;
  if (stop.trap->cause == core::Cause::IllegalInstruction) return kSigill;
  return stop.trap->cause == core::Cause::Breakpoint ? kSigtrap : kSigsegv;
}

// Keeps the sessions with gdb, and runs and stops the firmware for them.
class Debugger final : public Tool {
 public:
  explicit Debugger(const ToolContext& context)
      : context_(context),
        connection_(*context.options.gdb_port),
        control_(context),
        inspector_(context, control_),
        monitor_(context, control_) {}

  void start() override {
    if (context_.options.waits_for_gdb) return control_.request_stop();
    announce("gdb can attach");
    state_ = State::Detached;
  }

  void follow_tasks() override { focus(); }

  void poll() override {
    if (timer_.is_due()) listen();
    if (state_ == State::Detached || state_ == State::Ending) return;
    const std::optional<Stop> stop = control_.take_stop();
    if (!stop) return;
    if (stop->ending.stop == "exit" && !session_.is_extended) {
      state_ = State::Ending;  // The status is known only once the other tools have finished.
      return;
    }
    if (state_ == State::Running) report_stop();
    serve();
  }

  void finish(Ending& ending) override {
    if (state_ != State::Ending && state_ != State::Running) return;
    // A block may differ from its model in the checks that follow an exit.
    if (ending.stop == "mismatch" && control_.stop().ending.stop == "exit") {
      connection_.print(ending.message + "\n");
      connection_.send(fmt::format("T{:02x}", u8{kSigabrt}));
      look_at_remains();
    }
    connection_.send(fmt::format("W{:02x}", ending.status));
  }

 private:
  enum class State {
    Stopped,
    Running,   // gdb waits for a stop reply.
    Ending,    // The same, but the run is left to end.
    Detached,  // The firmware runs by itself.
  };
  // What holds for one connection.
  struct Session {
    bool has_spoken = false;
    bool is_gdb = false;  // It has asked why the target stopped, as gdb always does first.
    bool is_extended = false;
    std::string last_reply;  // How the process has ended, if gdb has killed it or let it fail.
    u32 stepped_thread = 0;
    bool runs_one_thread = false;
  };

  bool has_process() const {
    return session_.last_reply.empty() && control_.stop().ending.stop != "exit";
  }

  void announce(std::string_view what) {
    context_.console.report(
        fmt::format("pqvp: {}: target remote {}\n", what, connection_.address()));
  }

  // Looks at the port while the firmware runs.
  void listen() {
    if (state_ == State::Running) {
      connection_.listen();
      heed_interrupt();
      if (!connection_.is_open()) run_alone();
    }
    if (state_ != State::Detached) return;
    if (!connection_.is_open() && connection_.accept(false)) session_ = {};
    const std::optional<std::string> packet = connection_.receive(false);
    if (!packet) return;
    // Under extended-remote, gdb stays connected after `detach`.
    if (session_.is_gdb && !packet->starts_with("vAttach") && !packet->starts_with("vRun")) {
      return connection_.send(packet->starts_with("qXfer") ? inspector_.answer(*packet) : "");
    }
    first_packet_ = packet;
    state_ = State::Stopped;
    control_.request_stop();
  }

  void heed_interrupt() {
    if (connection_.is_interrupted()) control_.request_stop(std::string(kByInterrupt));
  }

  void run_alone() {
    control_.points().clear();
    control_.catch_exceptions(false);
    control_.let_end();
    state_ = State::Detached;
  }

  void detach() {
    if (can_go_on()) resume(0, false, false);
    run_alone();
  }

  void report_stop() {
    const std::string& message = control_.stop().ending.message;
    if (!message.empty()) connection_.print(message + "\n");
    if (!message.empty() || control_.stop().detail == kByInterrupt) connection_.clear_interrupt();
    connection_.send(stop_reply());
  }

  std::string stop_reply() {
    const Stop& stop = control_.stop();
    if (!session_.last_reply.empty()) return session_.last_reply;
    if (stop.ending.stop == "exit") return fmt::format("W{:02x}", stop.ending.status);
    // Simpler clients than gdb may compare the whole reply, and know no threads.
    const std::string thread =
        session_.is_gdb ? fmt::format("thread:{:x};", inspector_.report_thread()) : "";
    return fmt::format("T{:02x}{}{}{}", u8{signal_for(stop)}, thread,
                       stop.kind == Stop::Kind::Breakpoint ? "swbreak:;" : "",
                       stop.kind == Stop::Kind::Watchpoint ? stop.detail : "");
  }

  // Answers packets until the firmware is to run again.
  void serve() {
    state_ = State::Stopped;
    while (state_ == State::Stopped) {
      const std::optional<std::string> packet =
          first_packet_ ? std::exchange(first_packet_, std::nullopt) : connection_.receive(true);
      if (!packet) {
        await_client();
        continue;
      }
      session_.has_spoken = true;
      if (const std::optional<std::string> reply = answer(*packet)) connection_.send(*reply);
    }
  }

  // After `disconnect`, the target stays as it is for the next gdb. Other clients have no such
  // command, so for them the firmware runs on.
  void await_client() {
    control_.points().clear();
    if (!has_process()) return kill();
    if (session_.has_spoken && !session_.is_gdb) return detach();
    announce("waiting for gdb");
    session_ = {};
    if (!connection_.accept(true)) run_alone();
  }

  void kill() {
    run_alone();
    context_.platform.core().request_halt();
    connection_.close();
  }

  // The kernel has stopped by now, so gdb can only read.
  void look_at_remains() {
    while (const std::optional<std::string> packet = connection_.receive(true)) {
      if (packet->starts_with("vCont;") || packet->find_first_of("cCsSDk") == 0) return;
      const bool writes = packet->find_first_of("GPMX") == 0;
      connection_.send(writes || packet->empty() ? verdict(false) : inspector_.answer(*packet));
    }
  }

  std::optional<std::string> answer(std::string_view packet) {
    if (packet.empty()) return "";
    switch (packet.front()) {
      case '?': session_.is_gdb = true; return stop_reply();
      case '!': session_.is_extended = true; return verdict(true);
      case 'c':
      case 's':
        if (packet.size() != 1) return verdict(false);  // gdb sets the program counter itself.
        [[fallthrough]];
      case 'C':
      case 'S': return resume(0, packet.front() == 's' || packet.front() == 'S', false);
      case 'D':
        connection_.send(verdict(true));
        if (!session_.is_extended) connection_.close();
        detach();
        return std::nullopt;
      case 'k':
        session_.last_reply = fmt::format("X{:02x}", u8{kSigkill});
        if (!session_.is_extended) kill();
        return std::nullopt;
      default: return answer_by_name(packet);
    }
  }

  std::optional<std::string> answer_by_name(std::string_view packet) {
    if (packet.starts_with("qSupported")) {
      return fmt::format(
          "PacketSize={:x};qXfer:features:read+;qXfer:threads:read+;QStartNoAckMode+;swbreak+;"
          "hwbreak+",
          kMaxPacketBytes - 1);
    }
    if (packet == "QStartNoAckMode") {
      connection_.stop_acknowledging();
      return verdict(true);
    }
    if (packet.starts_with("qAttached")) return "1";  // Makes gdb detach, not kill, on quit.
    if (packet == "vCont?") return "vCont;c;C;s;S";
    if (take_prefix(packet, "vCont;")) return resume_threads(packet);
    if (take_prefix(packet, "vRun;")) return run_again(packet);
    if (packet.starts_with("vAttach;")) return stop_reply();
    if (packet.starts_with("qXfer:threads") && !has_process()) return "l<threads/>";
    if (take_prefix(packet, "qRcmd,")) return run_monitor(packet);
    return inspector_.answer(packet);
  }

  // The actions are such as "s:2;c". One hart runs all threads, so the others run even if gdb names
  // only one; they then just do not stop.
  std::optional<std::string> resume_threads(std::string_view text) {
    const std::vector<std::string> actions = split(text, ";");
    if (actions.empty()) return verdict(false);
    const auto step = std::ranges::find_if(
        actions, [](const std::string& action) { return action.find_first_of("sS") == 0; });
    std::string_view named = step != actions.end() ? *step : actions.front();
    const std::size_t colon = named.find(':');
    named.remove_prefix(colon == std::string_view::npos ? named.size() : colon + 1);
    return resume(take_number(named).value_or(0), step != actions.end(), actions.size() == 1);
  }

  bool has_failed() const { return control_.stop().kind == Stop::Kind::Ending; }
  bool can_go_on() const {
    return !has_failed() || (control_.can_resume() && control_.has_changed());
  }

  std::optional<std::string> resume(u32 thread, bool steps, bool runs_one_thread) {
    if (!can_go_on() && session_.is_extended) {  // pqvp stays, so that `run` can start again.
      return session_.last_reply = fmt::format("W{:02x}", control_.stop().ending.status);
    }
    if (!can_go_on()) {
      control_.let_end();
      state_ = State::Ending;
      return std::nullopt;
    }
    // A wfi that nothing can end would only fail again, whatever the user has changed.
    if (has_failed()) context_.platform.core().hart().wake();
    session_.stepped_thread = thread;
    session_.runs_one_thread = runs_one_thread;
    focus();
    // gdb steps over a breakpoint where the hart has stopped, and expects to hit any other.
    control_.resume(steps ? 1 : 0, control_.has_moved());
    heed_interrupt();
    state_ = State::Running;
    return std::nullopt;
  }

  void focus() {
    const u32 thread = session_.stepped_thread;
    control_.set_focus(
        thread == 0 || thread == inspector_.running_thread() || !inspector_.has_thread(thread),
        session_.runs_one_thread);
  }

  // The packet has the program's name, which says nothing here, and then its arguments.
  std::string run_again(std::string_view text) {
    std::vector<std::string> arguments;
    for (const std::string& hex : split(text.substr(std::min(text.find(';'), text.size())), ";")) {
      arguments.push_back(from_hex(hex).value_or(""));
    }
    try {
      context_.platform.host().set_arguments(arguments.empty() ? context_.options.arguments
                                                               : arguments);
    } catch (const InputError& error) {
      context_.console.warn(error.what());
      return verdict(false);
    }
    if (const std::string warning = monitor_.reset(); !warning.empty()) {
      context_.console.warn(warning);
    }
    session_.last_reply.clear();
    connection_.clear_interrupt();
    return stop_reply();
  }

  std::string run_monitor(std::string_view hex) {
    const std::optional<std::string> command = from_hex(hex);
    if (!command) return verdict(false);
    try {
      connection_.print(monitor_.answer(*command));
      return verdict(true);
    } catch (const InputError& error) {
      connection_.print(fmt::format("{}\n", error.what()));
      return verdict(false);
    }
  }

  ToolContext context_;
  Connection connection_;
  control::RunControl control_;
  Inspector inspector_;
  Monitor monitor_;
  control::PollTimer timer_;
  State state_ = State::Stopped;
  Session session_;
  std::optional<std::string> first_packet_;  // One that came while the firmware ran.
};

}  // namespace
}  // namespace gdb

std::unique_ptr<Tool> make_debugger(const ToolContext& context) {
  return context.options.gdb_port ? std::make_unique<gdb::Debugger>(context) : nullptr;
}

}  // namespace pqvp
