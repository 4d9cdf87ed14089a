#pragma once

#include "vp/tools/control/run_control.hpp"

namespace pqvp::gdb {

// Answers the packets that read and write a stopped target: registers, memory, stop points and
// threads. Each task is a thread, and so is the program while no task runs.
class Inspector {
 public:
  Inspector(Platform& platform, control::RunControl& control)
      : platform_(platform), control_(control) {}

  // The reply is empty for a packet that it does not know, as the protocol asks.
  std::string answer(std::string_view packet);

  u32 running_thread() const;
  bool has_thread(u32 thread) const;
  // After a stop, gdb takes the running thread to be selected.
  void select_running_thread() { selected_ = 0; }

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
  std::string change_point(std::string_view text, bool inserts);

  Platform& platform_;
  control::RunControl& control_;
  u32 selected_ = 0;  // 0 for whichever runs.
};

}  // namespace pqvp::gdb
