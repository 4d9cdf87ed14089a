#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "vp/console.hpp"
#include "vp/host/guest_memory.hpp"
#include "vp/host/host_folder.hpp"

namespace pqvp {

// The arguments joined by spaces. One that is empty or holds a space or a quote is put in double
// quotes, with a backslash before each quote and backslash.
std::string join_command_line(const std::vector<std::string>& arguments);

// RISC-V semihosting: files, console, command line, time and exit.
class Semihosting {
 public:
  struct Context {
    GuestMemory& memory;
    Console& console;
    HostFolder folder;
    std::string command_line;
    std::function<u64()> microseconds;  // Simulated.
    std::function<void(u32 code)> exit;
  };

  explicit Semihosting(Context context) : context_(std::move(context)) {}
  Semihosting(const Semihosting&) = delete;
  Semihosting& operator=(const Semihosting&) = delete;
  ~Semihosting();

  u32 call(u32 operation, u32 argument);

 private:
  struct Handle {
    enum class Kind { Input, Output, Error, Features, File };
    Kind kind = Kind::File;
    int descriptor = -1;
    std::size_t position = 0;  // Of the features.
  };

  u32 dispatch(u32 operation);
  u32 parameter(u32 index);
  std::string buffer(u32 address, u32 size);
  void put(u32 address, std::string_view bytes);
  Handle& handle();
  std::filesystem::path host_path(u32 first_parameter, bool keeps_link);

  u32 open();
  u32 close();
  u32 write();
  u32 read();
  u32 read_character();
  u32 seek();
  u32 length();
  u32 command_line();

  Context context_;
  std::map<u32, Handle> handles_ = {
      {0, {Handle::Kind::Input}}, {1, {Handle::Kind::Output}}, {2, {Handle::Kind::Error}}};
  u32 argument_ = 0;
  int last_error_ = 0;
};

}  // namespace pqvp
