#include "vp/host/semihosting.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <utility>

#include "vp/cli/signals.hpp"
#include "vp/host/command_line.hpp"

namespace pqvp {
namespace {

enum Operation : u8 {
  kOpen = 0x01,
  kClose = 0x02,
  kWriteCharacter = 0x03,
  kWriteString = 0x04,
  kWrite = 0x05,
  kRead = 0x06,
  kReadCharacter = 0x07,
  kIsError = 0x08,
  kIsTerminal = 0x09,
  kSeek = 0x0a,
  kLength = 0x0c,
  kTemporaryName = 0x0d,
  kRemove = 0x0e,
  kRename = 0x0f,
  kClock = 0x10,
  kTime = 0x11,
  kSystem = 0x12,
  kErrno = 0x13,
  kCommandLine = 0x15,
  kHeapInfo = 0x16,
  kExit = 0x18,
  kExitExtended = 0x20,
  kElapsed = 0x30,
  kTickFrequency = 0x31,
};

constexpr u32 kFailed = ~0U;
constexpr u32 kApplicationExit = 0x20026;
constexpr u32 kMicrosecondsPerSecond = 1'000'000;
constexpr u32 kMaxReadsPastEnd = 100'000;
// The features that we announce are the extended exit, and separate standard output and error.
constexpr std::string_view kFeatures = "SHFB\x03";

// Modes count through r, r+, w, w+, a and a+, each as text and then as binary.
int open_flags(u32 mode) {
  constexpr int kCreation[] = {0, O_CREAT | O_TRUNC, O_CREAT | O_APPEND};
  const int access = mode < 4 ? O_RDONLY : O_WRONLY;
  return kCreation[mode / 4] | ((mode & 2) != 0 ? O_RDWR : access);
}

}  // namespace

u32 Semihosting::call(u32 operation, u32 argument) {
  argument_ = argument;
  u32 bytes_moved = 0;
  try {
    return dispatch(operation);
  } catch (const CallFailure& failure) {
    last_error_ = failure.error;
    bytes_moved = failure.bytes_moved;
  }
  if (last_error_ == EFAULT) {
    context_.console.warn(fmt::format("host call {:#04x} points outside memory", operation));
  }
  // These two report how many bytes they did not move.
  if (operation != kRead && operation != kWrite) return kFailed;
  return context_.memory.load<u32>(argument + 8).value_or(kFailed) - bytes_moved;
}

u32 Semihosting::dispatch(u32 operation) {
  HostFiles& files = context_.files;
  switch (operation) {
    case kOpen: return open();
    case kClose: files.close(parameter(0)); return 0;
    case kWriteCharacter: {
      const std::optional<char> letter = context_.memory.load<char>(argument_);
      if (!letter) throw CallFailure{EFAULT};
      context_.console.write_output({&*letter, 1});
      return 0;
    }
    case kWriteString: write_string(); return 0;
    case kWrite: files.write(parameter(0), parameter(1), parameter(2)); return 0;
    case kRead: {
      const u32 wanted = parameter(2);
      return wanted - files.read(parameter(0), parameter(1), wanted);
    }
    case kReadCharacter: return read_character();
    case kIsError: return static_cast<i32>(parameter(0)) < 0 ? 1 : 0;
    case kIsTerminal: return files.is_console(parameter(0)) ? 1 : 0;
    case kSeek: files.seek(parameter(0), parameter(1), SEEK_SET); return 0;
    case kLength: return length();
    case kTemporaryName: temporary_name(); return 0;
    case kRemove: files.remove(files.name_at(parameter(0))); return 0;
    case kRename: files.rename(files.name_at(parameter(0)), files.name_at(parameter(2))); return 0;
    case kClock: return static_cast<u32>(context_.microseconds() / (kMicrosecondsPerSecond / 100));
    case kTime: return static_cast<u32>(context_.microseconds() / kMicrosecondsPerSecond);
    case kSystem:
      context_.console.warn("the firmware asked for a shell command; pqvp runs none");
      throw CallFailure{EPERM};
    case kErrno: return last_error_;
    case kCommandLine: command_line(); return 0;
    case kHeapInfo: put(parameter(0), std::string(16, '\0')); return 0;  // Zero means "unknown".
    case kExit: context_.exit(argument_ == kApplicationExit ? 0 : 1); return 0;
    case kExitExtended:
      context_.exit(parameter(0) == kApplicationExit ? parameter(1) : 1);
      return 0;
    case kElapsed:
      if (!context_.memory.store(argument_, context_.microseconds())) throw CallFailure{EFAULT};
      return 0;
    case kTickFrequency: return kMicrosecondsPerSecond;
    default:
      context_.console.warn(fmt::format("host call {:#04x} is not supported", operation));
      throw CallFailure{EINVAL};
  }
}

u32 Semihosting::parameter(u32 index) {
  const std::optional<u32> value = context_.memory.load<u32>(argument_ + 4 * index);
  if (!value) throw CallFailure{EFAULT};
  return *value;
}

void Semihosting::put(u32 address, std::string_view bytes) {
  if (!context_.memory.write(address, bytes)) throw CallFailure{EFAULT};
}

u32 Semihosting::open() {
  using enum HostFiles::Stream;
  const u32 mode = parameter(1);
  if (mode >= 12) throw CallFailure{EINVAL};
  const std::string name = context_.files.name_at(parameter(0));
  if (name == ":tt") return context_.files.open(std::array{Input, Output, Error}[mode / 4]);
  if (name != ":semihosting-features") return context_.files.open(name, open_flags(mode));
  if (open_flags(mode) != O_RDONLY) throw CallFailure{EACCES};
  return context_.files.open_text(kFeatures);
}

void Semihosting::write_string() {
  for (u32 address = argument_; !stop_requested(); address += GuestMemory::kPieceBytes) {
    const auto piece = context_.memory.read_string(address, GuestMemory::kPieceBytes);
    if (!piece) throw CallFailure{EFAULT};
    context_.console.write_output(*piece);
    if (piece->size() < GuestMemory::kPieceBytes) return;
  }
}

// The specification gives this call no way to say that the input has ended, and picolibc takes our
// -1 for the byte 0xff. A loop that waits for EOF would run for ever.
u32 Semihosting::read_character() {
  char letter = 0;
  if (context_.console.read_input({&letter, 1}) == 1) return static_cast<u8>(letter);
  if (++reads_past_end_ == kMaxReadsPastEnd) {
    context_.give_up(
        "the firmware keeps reading characters past the end of standard input, which picolibc's "
        "getchar() cannot see; use read() on \":tt\", or the SDK");
  }
  return kFailed;
}

u32 Semihosting::length() {
  const i64 bytes = context_.files.length(parameter(0));
  if (bytes > std::numeric_limits<i32>::max()) throw CallFailure{EFBIG};
  return static_cast<u32>(bytes);
}

void Semihosting::temporary_name() {
  const std::string name = fmt::format("pqvp-{:03}.tmp", parameter(1));
  if (parameter(1) > 255 || name.size() >= parameter(2)) throw CallFailure{EINVAL};
  put(parameter(0), {name.c_str(), name.size() + 1});
}

void Semihosting::command_line() {
  std::string& line = context_.command_line;
  const AddressRange buffer{parameter(0), parameter(1)};
  // Only the first call can come from the start-up code, so later ones get no program name.
  if (!std::exchange(has_given_command_line_, true) && !line.empty() &&
      expects_program_name(context_.image, context_.memory, buffer)) {
    line = fmt::format("{} {}", kProgramName, line);
  }
  if (line.size() >= buffer.size) {
    context_.console.warn(
        fmt::format("the arguments take {} bytes, but the firmware has room for {}",
                    line.size() + 1, buffer.size));
    throw CallFailure{E2BIG};
  }
  put(buffer.base, {line.c_str(), line.size() + 1});
  context_.memory.store(argument_ + 4, static_cast<u32>(line.size()));
}

}  // namespace pqvp
