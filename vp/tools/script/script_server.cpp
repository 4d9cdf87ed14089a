// Lets the Python package drive a run, with one JSON object a line each way. Bytes are hex strings.
// A request names its command in "do", and a refused one gets "error" and changes nothing.
// A reply repeats its request's "id". studies/src/pqvp/session.py is the other side.
#include <fcntl.h>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "vp/host/line/uart_host.hpp"
#include "vp/report/results.hpp"
#include "vp/tasks/tasks.hpp"
#include "vp/text/text.hpp"
#include "vp/tools/control/debug_memory.hpp"
#include "vp/tools/control/run_control.hpp"
#include "vp/tools/control/socket.hpp"
#include "vp/tools/gdb/packets.hpp"
#include "vp/tools/script/serial_port.hpp"

namespace pqvp {
namespace script {
namespace {

using control::Stop;
using Json = nlohmann::json;

constexpr int kProtocol = 1;
constexpr u32 kMaxTransferBytes = 16 << 20;
// Firmware that polls at least this often does little else.
constexpr u64 kMostCyclesPerPoll = 100;

std::string bytes_in(const Json& hex) {
  std::optional<std::string> bytes = gdb::from_hex(hex.get<std::string>());
  if (!bytes) throw InputError("bytes must be in hexadecimal");
  return std::move(*bytes);
}

Json reply_with(std::string_view bytes) { return {{"bytes", gdb::to_hex(bytes)}}; }

class ScriptServer final : public Tool {
 public:
  explicit ScriptServer(const ToolContext& context)
      : context_(context), platform_(context.platform), core_(platform_.core()), control_(context) {
    const int descriptor = *context.options.control;
    if (fcntl(descriptor, F_SETFD, FD_CLOEXEC) != 0) {
      throw InputError(fmt::format("--control: descriptor {} is not open", descriptor));
    }
    socket_ = control::Socket(Descriptor(descriptor));
    for (Uart* uart : context.uarts.take_free_uarts()) {
      ports_.try_emplace(uart->basename(), *uart, [this](bool is_granted) {
        control_.request_stop(is_granted ? "uart" : "full");
      });
      port_names_.emplace_back(uart->basename());
    }
    // The script may raise any interrupt at its next stop, so a sleep until then is no fault.
    core_.outside_interrupts = [this, lines = core_.outside_interrupts] {
      return last_cycle_ != kNever ? ~0U : lines();
    };
  }

  void start() override { control_.request_stop(); }

  void follow_regions() override {
    const Regions& regions = platform_.regions();
    const bool has_begun = regions.depth() > depth_;
    const std::string_view path = has_begun ? regions.innermost() : innermost_;
    const std::optional<RegionWatch>& wanted = has_begun ? begin_ : end_;
    const bool is_elsewhere = owner_ && owner_ != std::pair(running_task(), depth_);
    if (regions.depth() != depth_ && wanted && wanted->matches(path) && !is_elsewhere) {
      control_.request_stop(has_begun ? "begin" : "end");
    }
    follow_tasks();
  }

  void follow_tasks() override {
    if (!begin_ && !end_) return;
    depth_ = platform_.regions().depth();
    innermost_ = platform_.regions().innermost();
  }

  void poll() override {
    if (!socket_.is_open()) return;
    if (now() >= last_cycle_) control_.request_stop("cycles");
    if (now() >= next_look_ && look_for_polling()) control_.request_stop("polling");
    plan_pause();
    if (timer_.is_due()) input_ += socket_.read(false);
    if (!socket_.is_open()) return core_.request_halt();
    if (has_greeted_ && !input_.empty()) control_.request_stop("interrupted");
    if (!control_.take_stop()) return;
    const bool is_greeting = !std::exchange(has_greeted_, true);
    send(is_greeting ? Json{{"protocol", kProtocol}, {"uarts", port_names_}} : describe_stop());
    serve();
  }

 private:
  u64 now() const { return core_.hart().state().totals.cycles; }

  std::size_t running_task() const {
    return platform_.tasks() != nullptr ? platform_.tasks()->running() : 0;
  }

  // The core keeps a pause until its cycle, so one for the limit of each step would pile up.
  void plan_pause() {
    while (!pauses_.empty() && pauses_.back() <= now()) pauses_.pop_back();
    const u64 wanted = std::min(last_cycle_, next_look_);
    if (wanted > now() && wanted < (pauses_.empty() ? kNever : pauses_.back())) {
      core_.pause_at(pauses_.emplace_back(wanted));
    }
  }

  // Whether the firmware has only polled for input since the last look. That is slow to simulate,
  // and no input comes while the script waits.
  bool look_for_polling() {
    u64 polls = 0;
    for (auto& [name, port] : ports_) polls += port.take_idle_polls();
    next_look_ = now() + std::min(patience_, kNever - now());
    return polls >= patience_ / kMostCyclesPerPoll;
  }

  void serve() {
    is_running_ = false;
    for (std::size_t searched = 0; !is_running_;) {
      if (const std::size_t end = input_.find('\n', searched); end != std::string::npos) {
        answer(input_.substr(0, end));
        input_.erase(0, end + 1);
        searched = 0;
      } else if (socket_.is_open()) {
        searched = input_.size();
        input_ += socket_.read(true);
      } else {
        control_.let_end();
        return core_.request_halt();
      }
    }
  }

  void answer(const std::string& line) {
    request_id_ = nullptr;
    try {
      const Json request = Json::parse(line);
      request_id_ = request.value("id", Json());
      const Json reply = carry_out(request);
      if (!is_running_) send(reply);
    } catch (const InputError& error) {
      send({{"error", error.what()}});
    } catch (const Json::exception& error) {
      send({{"error", error.what()}});
    }
  }

  void send(Json message) {
    const core::HartState& state = core_.hart().state();
    message["id"] = request_id_;
    message["cycles"] = state.totals.cycles;
    message["instructions"] = state.totals.events[core::kRetired];
    message["pc"] = state.pc;
    message["region"] = platform_.regions().innermost();
    context_.console.flush();
    socket_.write(message.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n");
  }

  Json describe_stop() const {
    const Stop& stop = control_.stop();
    if (stop.kind == Stop::Kind::Step) return {{"why", "steps"}};
    if (stop.kind == Stop::Kind::Breakpoint) return {{"why", "address"}};
    if (stop.kind == Stop::Kind::Request) return {{"why", stop.detail}};
    return {{"why", stop.ending.stop},
            {"status", stop.ending.status},
            {"message", stop.ending.message}};
  }

  Json carry_out(const Json& request) {
    const std::string command = request.at("do");
    if (command == "run") return run(request);
    if (command == "symbol") return find_symbol(request.at("name"));
    if (command == "where") return {{"location", lines_.describe(core_.hart().state().pc)}};
    if (command == "read") return read(request.at("address"), request.at("size"));
    if (command == "get") return get(request.at("name"));
    if (command == "peek") return reply_with(port(request).received());
    if (command == "take") return reply_with(port(request).take(request.at("count")));
    if (command == "write") {
      write(request.at("address"), bytes_in(request.at("bytes")));
    } else if (command == "set") {
      set(request.at("name"), bytes_in(request.at("bytes")));
    } else if (command == "skip") {
      skip();
    } else if (command == "interrupt") {
      interrupt(request);
    } else if (command == "send") {
      port(request).send(bytes_in(request.at("bytes")));
    } else if (command == "stats") {
      write_stats_so_far(request.at("path").get<std::string>());
    } else if (command == "reset") {
      control_.reset();
    } else if (command != "stop") {
      throw InputError(fmt::format("unknown request '{}'", printable(command)));
    }
    return Json::object();
  }

  // Returns the reply if the run has nothing to do.
  Json run(const Json& request) {
    // The script's own write may have ended the run, as one to the finisher does.
    if (core_.hart().halted() && control_.stop().kind != Stop::Kind::Ending) control_.take_stop();
    if (!control_.can_resume()) return describe_stop();
    if (wait_for_uart(request)) return {{"why", "uart"}};
    if (std::ranges::any_of(ports_, [](const auto& entry) { return entry.second.is_full(); })) {
      return {{"why", "full"}};
    }
    if (request.value("steps", u64{1}) == 0) return {{"why", "steps"}};
    const u64 cycles = std::min(request.value("cycles", kNever), kNever - now());
    if (cycles == 0) return {{"why", "cycles"}};

    control_.points().clear();
    for (const u32 address : request.value("addresses", std::vector<u32>())) {
      if (!control_.points().insert(control::StopPoints::Kind::Hardware, {address, 0})) {
        throw InputError("there are too many places to run to");
      }
    }
    const auto region = [&request](const char* key) {
      return request.contains(key) ? std::optional(RegionWatch(request.at(key))) : std::nullopt;
    };
    begin_ = region("begin");
    end_ = region("end");
    follow_tasks();
    owner_.reset();
    if (request.value("innermost", false)) owner_.emplace(running_task(), depth_);
    last_cycle_ = now() + cycles;
    patience_ = std::max(request.value("patience", kNever), kMostCyclesPerPoll);
    look_for_polling();
    plan_pause();
    control_.note_change();  // A trap that has ended the run is taken back, and not handled.
    control_.resume(request.value("steps", u64{0}));
    is_running_ = true;
    return {};
  }

  // Returns whether the bytes have come already.
  bool wait_for_uart(const Json& request) {
    for (auto& [name, port] : ports_) port.wait_for({});
    if (!request.contains("uart")) return false;
    SerialPort::Wish wish{.count = request.value("count", std::string::npos)};
    for (const Json& hex : request.value("until", Json::array()))
      wish.texts.push_back(bytes_in(hex));
    return port(request).wait_for(std::move(wish));
  }

  SerialPort& port(const Json& request) {
    const std::string name = request.at("uart");
    if (const auto found = ports_.find(name); found != ports_.end()) return found->second;
    throw InputError(fmt::format("no UART '{}' is free for the script; {}", printable(name),
                                 suggest(name, port_names_)));
  }

  // Gives all of that name in the first image that has one, since each file may have its own.
  Json find_symbol(const std::string& name) const {
    const bool is_exact = context_.image.symbol_address(name).has_value();
    std::vector<std::string> names;
    for (const ElfImage* image : context_.image.elf_images()) {
      std::map<u32, u32> sizes;
      for (const ElfImage::Symbol& symbol : image->symbols()) {
        if (is_exact ? symbol.name == name
                     : names.emplace_back(readable_name(symbol.name)) == name) {
          sizes.emplace(symbol.address, symbol.size);
        }
      }
      if (!sizes.empty()) return {{"symbols", sizes}};
    }
    throw InputError(
        fmt::format("the firmware has no symbol '{}'; {}", printable(name),
                    suggest(name, names, "the compiler may have inlined or dropped it")));
  }

  Json read(u32 address, u32 size) const {
    if (size > kMaxTransferBytes) throw InputError("at most 16 MiB can be read at once");
    if (const auto bytes = control::read_memory(platform_, address, size))
      return reply_with(*bytes);
    throw InputError(fmt::format(
        "cannot read {} bytes at {:#010x}; `pqvp describe` shows the memory map", size, address));
  }

  void write(u32 address, const std::string& bytes) {
    const std::string refusal = control_.write_memory(address, bytes);
    if (refusal.empty()) return;
    throw InputError(fmt::format("cannot write at {:#010x}: {}", address, refusal));
  }

  u32 register_named(const std::string& name) const {
    if (const std::optional<u32> number = control_.registers().find(name)) return *number;
    throw InputError(
        fmt::format("there is no register '{}'; {}", printable(name),
                    suggest(name, control_.registers().names(), "the names are those of gdb")));
  }

  Json get(const std::string& name) const {
    if (const auto bytes = control_.registers().read(register_named(name)))
      return reply_with(*bytes);
    throw InputError(fmt::format("cannot read {}", name));
  }

  void set(const std::string& name, const std::string& bytes) {
    const std::string refusal = control_.write_register(register_named(name), bytes);
    if (refusal.empty()) return;
    throw InputError(fmt::format("cannot write {}: {}", name, refusal));
  }

  void skip() {
    const u32 pc = core_.hart().state().pc;
    const std::optional<core::Instruction> in = core_.hart().fetch(pc);
    if (!in) throw InputError(fmt::format("there is no instruction at {:#010x}", pc));
    const u32 next = pc + in->length;
    control_.write_register(control::Registers::kPc,
                            {reinterpret_cast<const char*>(&next), sizeof next});
  }

  void interrupt(const Json& request) {
    Plic* const plic = platform_.devices().plic();
    if (plic == nullptr) throw InputError("the platform has no PLIC; set plic.enabled to true");
    const i64 source = request.at("source");
    if (source < 1 || source >= Plic::kSources) {
      throw InputError(
          fmt::format("the PLIC's sources are 1 to {}, not {}", Plic::kSources - 1, source));
    }
    if (request.contains("level")) {
      plic->hold(static_cast<u32>(source), request.at("level"));
    } else {
      plic->pulse(static_cast<u32>(source));
    }
    core_.synchronize();
  }

  void write_stats_so_far(const std::filesystem::path& path) {
    const Ending& ending = control_.stop().ending;
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start_;
    OutputFile file(path);
    platform_.as_if_ended([&] {
      write_stats({context_.options, context_.config, context_.image, platform_,
                   ending.stop.empty() ? Ending{"paused"} : ending, platform_.measure_ram(),
                   context_.chip, seconds.count()},
                  file);
    });
    file.publish();
  }

  ToolContext context_;
  Platform& platform_;
  core::Core& core_;
  control::RunControl control_;
  SourceLines lines_{context_.image};
  control::Socket socket_;
  control::PollTimer timer_;
  std::string input_;
  Json request_id_;
  std::map<std::string, SerialPort> ports_;
  std::vector<std::string> port_names_;  // The console's comes first.
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  bool has_greeted_ = false;
  bool is_running_ = false;

  // Where the current run stops.
  u64 last_cycle_ = kNever;
  u64 patience_ = kNever;  // It stops after this many cycles of polling.
  u64 next_look_ = kNever;
  std::vector<u64> pauses_;  // Those that the core has yet to reach, with the earliest last.
  std::optional<RegionWatch> begin_;
  std::optional<RegionWatch> end_;
  // The task and depth of the region that is to end, if no other of its name will do.
  std::optional<std::pair<std::size_t, std::size_t>> owner_;
  // The open regions as they were last seen.
  std::size_t depth_ = 0;
  std::string innermost_;
};

}  // namespace
}  // namespace script

std::unique_ptr<Tool> make_script_server(const ToolContext& context) {
  return context.options.control ? std::make_unique<script::ScriptServer>(context) : nullptr;
}

}  // namespace pqvp
