#include "vp/host/htif.hpp"

#include <fmt/format.h>

namespace pqvp {
namespace {

// The top 16 bits: the device and its command.
constexpr u64 kSystemDevice = 0x0000;
constexpr u64 kConsoleRead = 0x0100;
constexpr u64 kConsoleWrite = 0x0101;
constexpr unsigned kPayloadBits = 48;

constexpr u64 kCallWrite = 64;
constexpr u64 kCallExit = 93;
constexpr i64 kNoSuchCall = -38;
constexpr i64 kBadAddress = -14;

constexpr u8 kAllBytes = 0xff;
// RV32 writes the halves in either order, perhaps with an interrupt in between, and some programs
// never write the high one.
constexpr u64 kPatienceCycles = 1'000'000;

}  // namespace

Htif::Htif(const sc_core::sc_module_name& name, Context context)
    : sc_module(name), context_(std::move(context)) {
  context_.core.watch_stores({context_.tohost, sizeof(u64)});
  sc_core::sc_spawn_options options;
  options.spawn_method();
  options.set_sensitivity(&patience_over_);
  options.dont_initialize();
  sc_core::sc_spawn([this] { serve(); }, "serve", &options);
}

void Htif::stored(u32 address, u32 size) {
  const u64 command = context_.memory.load<u64>(context_.tohost).value_or(0);
  u8 bytes = 0;
  for (u32 i = 0; i < sizeof command; ++i) {
    if (context_.tohost + i - address < size) bytes |= static_cast<u8>(1U << i);
  }
  const bool repeats = (bytes_written_ & bytes) == bytes && command == command_so_far_;
  bytes_written_ |= bytes;
  command_so_far_ = command;

  // Clearing it is no command, and no part of the next one.
  if (command == 0 || bytes_written_ == kAllBytes || repeats) {
    serve();
  } else {
    core::Core& core = context_.core;
    patience_over_.notify(core.time_of(core.hart().state().totals.cycles + kPatienceCycles) -
                          sc_core::sc_time_stamp());
  }
  context_.core.notice_events();
}

void Htif::serve() {
  bytes_written_ = 0;
  patience_over_.cancel();
  const u64 request = context_.memory.load<u64>(context_.tohost).value_or(0);
  if (request == 0) return;
  context_.memory.store(context_.tohost, u64{0});
  const u64 command = request >> kPayloadBits;
  const u64 payload = request - (command << kPayloadBits);

  char letter = static_cast<char>(payload);
  if (command == kSystemDevice && payload % 2 == 1) {
    context_.exit(static_cast<u32>(std::min<u64>(payload >> 1, ~0U)));
  } else if (command == kSystemDevice) {
    system_call(static_cast<u32>(payload));
    respond(command, 1);
  } else if (command == kConsoleWrite) {
    context_.console.write_output({&letter, 1});
  } else if (command == kConsoleRead) {
    if (context_.console.read_input({&letter, 1}) == 1) {
      respond(command, 0x100 | static_cast<u8>(letter));
    }
  } else {
    context_.console.warn(fmt::format("HTIF command {:#06x} is not supported", command));
  }
}

// The block holds the call's number and its arguments, and gets the result in place of the number.
void Htif::system_call(u32 block) {
  const auto words = context_.memory.load<std::array<u64, 4>>(block);
  if (!words) return context_.console.warn("an HTIF system call points outside memory");
  const auto [call, first, address, size] = *words;
  i64 result = kNoSuchCall;
  if (call == kCallExit) {
    context_.exit(static_cast<u32>(first));
  } else if (call == kCallWrite && (first == 1 || first == 2)) {
    const auto bytes = context_.memory.read(static_cast<u32>(address), static_cast<u32>(size));
    result = bytes ? static_cast<i64>(bytes->size()) : kBadAddress;
    if (bytes && first == 1) context_.console.write_output(*bytes);
    if (bytes && first == 2) context_.console.write_error(*bytes);
  } else {
    context_.console.warn(fmt::format("HTIF system call {} is not supported", call));
  }
  context_.memory.store(block, result);
}

void Htif::respond(u64 command, u64 payload) {
  if (context_.fromhost)
    context_.memory.store(*context_.fromhost, command << kPayloadBits | payload);
}

}  // namespace pqvp
