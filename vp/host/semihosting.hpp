#pragma once

#include <functional>
#include <string>

#include "vp/host/host_files.hpp"
#include "vp/loader/firmware.hpp"

namespace pqvp {

// RISC-V semihosting: files, console, command line, time and exit.
class Semihosting {
 public:
  struct Context {
    const Firmware& image;
    GuestMemory& memory;
    Console& console;
    HostFiles& files;
    std::string command_line;
    std::function<u64()> microseconds;  // The simulated time.
    std::function<void(u32 code)> exit;
    std::function<void(const std::string& why)> give_up;
  };

  explicit Semihosting(Context context) : context_(std::move(context)) {}

  u32 call(u32 operation, u32 argument);

  void set_command_line(std::string line) {
    context_.command_line = std::move(line);
    has_given_command_line_ = false;
  }

 private:
  u32 dispatch(u32 operation);
  u32 parameter(u32 index);
  void put(u32 address, std::string_view bytes);

  u32 open();
  void write_string();
  u32 read_character();
  u32 length();
  void temporary_name();
  void command_line();

  Context context_;
  u32 argument_ = 0;
  int last_error_ = 0;
  u32 reads_past_end_ = 0;
  bool has_given_command_line_ = false;
};

}  // namespace pqvp
