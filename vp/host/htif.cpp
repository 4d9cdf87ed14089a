#include "vp/host/htif.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <cerrno>

#include "vp/cli/signals.hpp"
#include "vp/host/command_line.hpp"

namespace pqvp {
namespace {

// The top 16 bits: the device and its command.
constexpr u64 kSystemDevice = 0x0000;
constexpr u64 kConsoleRead = 0x0100;
constexpr u64 kConsoleWrite = 0x0101;
constexpr unsigned kPayloadBits = 48;

// Linux's numbers for RISC-V, and one of Spike's own.
enum SystemCall : u16 {
  kCallUnlinkAt = 35,
  kCallRenameAt = 38,
  kCallOpenAt = 56,
  kCallClose = 57,
  kCallSeek = 62,
  kCallRead = 63,
  kCallWrite = 64,
  kCallExit = 93,
  kCallGetArguments = 2011,
};

constexpr u8 kAllBytes = 0xff;
// How long to wait for the rest of a command. RV32 writes the halves in either order, perhaps with
// an interrupt in between, and some programs never write the high one.
constexpr u64 kTimeoutCycles = 1'000'000;

}  // namespace

Htif::Htif(const sc_core::sc_module_name& name, Context context)
    : sc_module(name), context_(std::move(context)) {
  context_.core.watch_stores({context_.tohost, sizeof(u64)});
  sc_core::sc_spawn_options options;
  options.spawn_method();
  options.set_sensitivity(&timeout_);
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

  // A write that clears `tohost` is not a command, and must not count as half of the next one.
  if (command == 0 || bytes_written_ == kAllBytes || repeats) {
    serve();
  } else {
    core::Core& core = context_.core;
    timeout_.notify(core.time_of(core.hart().state().totals.cycles + kTimeoutCycles) -
                    sc_core::sc_time_stamp());
  }
  context_.core.notice_events();
}

void Htif::serve() {
  bytes_written_ = 0;
  timeout_.cancel();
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
    } else if (!stop_requested()) {
      context_.console.warn("standard input has ended, so an HTIF console read gets no answer");
    }
  } else {
    context_.console.warn(fmt::format("HTIF command {:#06x} is not supported", command));
  }
}

// The block holds the call's number and its arguments, and gets the result in place of the number.
void Htif::system_call(u32 block) {
  i64 result = 0;
  try {
    result = dispatch(block);
  } catch (const CallFailure& failure) {
    result = failure.bytes_moved != 0 ? i64{failure.bytes_moved} : -failure.error;
    if (failure.error == EFAULT) context_.console.warn("an HTIF system call points outside memory");
  }
  context_.memory.store(block, result);
}

// Each name comes with its length, which we do not need.
i64 Htif::dispatch(u32 block) {
  const auto word = [&](u32 index) {
    const std::optional<u64> value = context_.memory.load<u64>(block + 8 * index);
    if (!value) throw CallFailure{EFAULT};
    return *value;
  };
  const auto low = [&](u32 index) { return static_cast<u32>(word(index)); };
  HostFiles& files = context_.files;
  switch (const u64 call = word(0)) {
    case kCallExit: context_.exit(low(1)); return 0;
    case kCallGetArguments: give_arguments(low(1), word(2)); return 0;
    case kCallOpenAt: {
      constexpr u32 kFlags = O_ACCMODE | O_CREAT | O_EXCL | O_TRUNC | O_APPEND;
      return files.open(name_at(word(1), word(2)), static_cast<int>(low(4) & kFlags), low(5));
    }
    case kCallClose: files.close(low(1)); return 0;
    case kCallSeek: return files.seek(low(1), static_cast<i32>(low(2)), static_cast<int>(low(3)));
    case kCallRead: return files.read(low(1), low(2), low(3));
    case kCallWrite: files.write(low(1), low(2), low(3)); return low(3);
    case kCallUnlinkAt: files.remove(name_at(word(1), word(2))); return 0;
    case kCallRenameAt:
      files.rename(name_at(word(1), word(2)), name_at(word(4), word(5)));
      return 0;
    default:
      context_.console.warn(fmt::format("HTIF system call {} is not supported", call));
      throw CallFailure{ENOSYS};
  }
}

// Firmware cannot open a folder, so a relative name must be relative to the working folder.
std::string Htif::name_at(u64 folder, u64 address) {
  std::string name = context_.files.name_at(static_cast<u32>(address));
  if (static_cast<i32>(folder) != AT_FDCWD && !name.starts_with('/')) throw CallFailure{EBADF};
  return name;
}

// argc, the argv and the empty environment as 64-bit words, and then the strings.
void Htif::give_arguments(u32 address, u64 room) {
  std::vector<std::string> arguments = context_.arguments;
  arguments.emplace(arguments.begin(), kProgramName);
  std::vector<u64> words(arguments.size() + 3);
  words[0] = arguments.size();
  std::string strings;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    words[1 + i] = address + sizeof(u64) * words.size() + strings.size();
    strings += arguments[i] + '\0';
  }
  const std::string bytes =
      std::string(reinterpret_cast<const char*>(words.data()), sizeof(u64) * words.size()) +
      strings;
  if (bytes.size() > room) throw CallFailure{ENOMEM};
  if (!context_.memory.write(address, bytes)) throw CallFailure{EFAULT};
}

void Htif::respond(u64 command, u64 payload) {
  if (context_.fromhost)
    context_.memory.store(*context_.fromhost, command << kPayloadBits | payload);
}

}  // namespace pqvp
