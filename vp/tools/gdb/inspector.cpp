#include "vp/tools/gdb/inspector.hpp"

#include <fmt/format.h>

#include "vp/text/text.hpp"
#include "vp/tools/control/debug_memory.hpp"
#include "vp/tools/gdb/packets.hpp"

namespace pqvp::gdb {
namespace {

using control::Registers;
using control::StopPoints;

u32 thread_of(const TaskView& task) { return 1 + task.number; }

// The part of a document that a qXfer packet asks for.
std::string piece_of(const std::string& document, std::string_view range) {
  const std::optional<u32> offset = take_number(range, ',');
  const std::optional<u32> size = take_number(range);
  if (!offset || !size || *offset > document.size()) return verdict(false);
  return (u64{*offset} + *size < document.size() ? "m" : "l") + document.substr(*offset, *size);
}

}  // namespace

Inspector::Inspector(const ToolContext& context, control::RunControl& control)
    : platform_(context.platform), console_(context.console), control_(control) {
  // A reset ends all tasks, but gdb refuses to go on if its selected thread is gone.
  platform_.on_reset.emplace_back([this] { program_thread_ = reported_thread_; });
}

u32 Inspector::report_thread() {
  selected_ = 0;
  return reported_thread_ = running_thread();
}

std::string Inspector::answer(std::string_view packet) {
  if (take_prefix(packet, "qXfer:features:read:target.xml:")) {
    return piece_of(control_.registers().describe(), packet);
  }
  if (take_prefix(packet, "qXfer:threads:read::")) return piece_of(list_threads(), packet);
  if (packet == "qC") return fmt::format("QC{:x}", running_thread());
  std::string_view rest = packet.substr(1);
  switch (packet.front()) {
    case 'g': return read_registers();
    case 'G': return verdict(write_registers(rest));
    case 'p': return read_register(rest);
    case 'P': return verdict(write_register(rest));
    case 'm': return read_memory(rest);
    case 'M':
    case 'X': return verdict(write_memory(rest, packet.front() == 'M'));
    case 'Z':
    case 'z': return change_point(rest, packet.front() == 'Z');
    case 'H': return verdict(!take_prefix(rest, "g") || select_thread(rest));
    case 'T': return verdict(has_thread(take_number(rest).value_or(0)));
    default: return "";
  }
}

u32 Inspector::running_thread() const {
  for (const TaskView& task : platform_.task_views()) {
    if (task.is_running) return thread_of(task);
  }
  return program_thread_;
}

bool Inspector::has_thread(u32 thread) const {
  return thread == running_thread() ||
         std::ranges::count(platform_.task_views(), thread, thread_of) != 0;
}

std::string Inspector::list_threads() const {
  std::string xml = R"(<?xml version="1.0"?><threads>)";
  if (running_thread() == program_thread_) {
    xml += fmt::format(R"(<thread id="{:x}"/>)", program_thread_);
  }
  for (const TaskView& task : platform_.task_views()) {
    xml += fmt::format(R"(<thread id="{:x}" name="{}">{}</thread>)", thread_of(task),
                       xml_text(task.name), task.is_running ? "running" : "");
  }
  return xml + "</threads>";
}

bool Inspector::select_thread(std::string_view text) {
  const std::optional<u32> thread = text == "-1" ? 0 : take_number(text);
  if (!thread || (*thread != 0 && !has_thread(*thread))) return false;
  selected_ = *thread;
  return true;
}

// Empty if the selected thread's registers are the hart's.
std::optional<TaskView> Inspector::selected_task() const {
  for (TaskView& task : platform_.task_views()) {
    if (thread_of(task) == selected_ && !task.is_running) return std::move(task);
  }
  return std::nullopt;
}

std::optional<std::string> Inspector::register_bytes(u32 number,
                                                     const std::optional<TaskView>& task) const {
  if (!task || number > Registers::kPc) return control_.registers().read(number);
  const u32 value = number == Registers::kPc ? task->pc : task->x[number];
  return std::string(reinterpret_cast<const char*>(&value), sizeof value);
}

std::string Inspector::read_registers() const {
  const std::optional<TaskView> task = selected_task();
  std::string bytes;
  for (u32 number = 0; number <= Registers::kPc; ++number) bytes += *register_bytes(number, task);
  return to_hex(bytes);
}

bool Inspector::write_registers(std::string_view hex) {
  const std::optional<std::string> bytes = from_hex(hex);
  if (!bytes || bytes->size() != sizeof(u32) * (Registers::kPc + 1) || selected_task())
    return false;
  for (u32 number = 0; number <= Registers::kPc; ++number) {
    control_.write_register(number, bytes->substr(sizeof(u32) * number, sizeof(u32)));
  }
  return true;
}

std::string Inspector::read_register(std::string_view text) const {
  const std::optional<u32> number = take_number(text);
  const auto bytes = number ? register_bytes(*number, selected_task()) : std::nullopt;
  return bytes ? to_hex(*bytes) : verdict(false);
}

// Only the RTOS knows where it keeps the registers of a task that is not running.
bool Inspector::write_register(std::string_view text) {
  const std::optional<u32> number = take_number(text, '=');
  const std::optional<std::string> bytes = from_hex(text);
  return number && bytes && (*number > Registers::kPc || !selected_task()) &&
         succeeds(control_.write_register(*number, *bytes));
}

// An answer may be short, and gdb then asks for the rest.
std::string Inspector::read_memory(std::string_view text) const {
  const std::optional<u32> address = take_number(text, ',');
  const std::optional<u32> size = take_number(text);
  if (!address || !size) return verdict(false);
  for (u32 part = std::min<u32>(*size, kMaxPacketBytes / 2 - 1); part != 0; part /= 2) {
    if (const auto bytes = control::read_memory(platform_, *address, part)) return to_hex(*bytes);
  }
  return verdict(false);
}

bool Inspector::write_memory(std::string_view text, bool is_hex) {
  const std::optional<u32> address = take_number(text, ',');
  const std::optional<u32> size = take_number(text, ':');
  const std::optional<std::string> bytes = is_hex ? from_hex(text) : std::string(text);
  return address && size && bytes && bytes->size() == *size &&
         succeeds(control_.write_memory(*address, *bytes));
}

// The protocol has no room for the reason.
bool Inspector::succeeds(const std::string& refusal) {
  if (!refusal.empty()) console_.warn("a write by gdb is refused: " + refusal);
  return refusal.empty();
}

std::string Inspector::change_point(std::string_view text, bool inserts) {
  const std::optional<u32> kind = take_number(text, ',');
  const std::optional<u32> address = take_number(text, ',');
  const std::optional<u32> size = take_number(text);
  if (!kind || !address || !size) return verdict(false);
  if (*kind > static_cast<u32>(StopPoints::Kind::Access)) return "";
  StopPoints& points = control_.points();
  if (inserts) return verdict(points.insert(StopPoints::Kind{*kind}, {*address, *size}));
  points.remove(StopPoints::Kind{*kind}, {*address, *size});
  return verdict(true);
}

}  // namespace pqvp::gdb
