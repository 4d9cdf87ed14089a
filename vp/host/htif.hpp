#pragma once

#include <functional>
#include <optional>
#include <systemc>

#include "models/core/core.hpp"
#include "vp/host/host_files.hpp"

namespace pqvp {

// Spike's host interface: commands for exit, console and files, written to the 64-bit `tohost` in
// RAM.
class Htif final : public sc_core::sc_module {
 public:
  struct Context {
    u32 tohost;
    std::optional<u32> fromhost;
    core::Core& core;
    GuestMemory& memory;
    Console& console;
    HostFiles& files;
    std::vector<std::string> arguments;
    std::function<void(u32 code)> exit;
  };

  Htif(const sc_core::sc_module_name& name, Context context);

  void stored(u32 address, u32 size);
  // Carries out the command in `tohost`, if there is one.
  void serve();

  void set_arguments(std::vector<std::string> arguments) {
    context_.arguments = std::move(arguments);
  }

 private:
  void system_call(u32 block);
  i64 dispatch(u32 block);
  std::string name_at(u64 folder, u64 address);
  void give_arguments(u32 address, u64 room);
  void respond(u64 command, u64 payload);

  Context context_;
  u64 command_so_far_ = 0;
  u8 bytes_written_ = 0;  // A bit for each byte of `tohost`.
  sc_core::sc_event timeout_;
};

}  // namespace pqvp
