#pragma once

#include "vp/tools/control/run_control.hpp"

namespace pqvp::gdb {

// Answers the packets that read and write a stopped target: registers, memory, stop points and
// threads. Each task is a thread, and so is the program while no task runs.
class Inspector {
 public:
  Inspector(const ToolContext& context, control::RunControl& control);

  // The reply is empty for a packet that it does not know, as the protocol asks.
  std::string answer(std::string_view packet);

  u32 running_thread() const;
  bool has_thread(u32 thread) const;
  // Returns the running thread for a stop reply, after which gdb takes it to be selected.
  u32 report_thread();

 private:
  std::optional<TaskView> selected_task() const;
  std::optional<std::string> register_bytes(u32 number, const std::optional<TaskView>& task) const;
  std::string list_threads() const;
  bool select_thread(std::string_view text);
  std::string read_registers() const;
  bool write_registers(std::string_view hex);
  std::string read_register(std::string_view text) const;
  bool write_register(std::string_view text);
  std::string read_memory(std::string_view text) const;
  bool write_memory(std::string_view text, bool is_hex);
  bool succeeds(const std::string& refusal);
  std::string change_point(std::string_view text, bool inserts);

  Platform& platform_;
  Console& console_;
  control::RunControl& control_;
  u32 selected_ = 0;  // 0 for whichever runs.
  u32 program_thread_ = 1;
  u32 reported_thread_ = program_thread_;
};

}  // namespace pqvp::gdb
