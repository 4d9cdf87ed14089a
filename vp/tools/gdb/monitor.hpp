#pragma once

#include "vp/tools/control/run_control.hpp"

namespace pqvp::gdb {

// The commands that follow gdb's word `monitor`.
class Monitor {
 public:
  Monitor(const ToolContext& context, control::RunControl& control);

  // Returns the text to show. Throws InputError.
  std::string answer(std::string_view command);
  // Returns a warning, or nothing.
  std::string reset();

 private:
  std::optional<std::filesystem::file_time_type> time_of_firmware() const;

  ToolContext context_;
  control::RunControl& control_;
  std::optional<std::filesystem::file_time_type> time_at_start_ = time_of_firmware();
};

}  // namespace pqvp::gdb
