#include "vp/host/semihosting.hpp"

#include <fcntl.h>
#include <fmt/ranges.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "vp/text.hpp"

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
constexpr u32 kMaxPathBytes = 4096;
constexpr u32 kMaxStringBytes = 1 << 20;
constexpr std::size_t kMaxHandles = 256;
// The extended exit, and separate standard output and error.
constexpr std::string_view kFeatures = "SHFB\x03";

// Ends a call, which then fails with this errno.
struct CallFailure {
  int error;
};

u32 checked(i64 result) {
  if (result < 0) throw CallFailure{errno};
  return static_cast<u32>(result);
}

// Modes count through r, r+, w, w+, a and a+, each as text and then as binary.
int open_flags(u32 mode) {
  constexpr int kCreation[] = {0, O_CREAT | O_TRUNC, O_CREAT | O_APPEND};
  const int access = mode < 4 ? O_RDONLY : O_WRONLY;
  return kCreation[mode / 4] | ((mode & 2) != 0 ? O_RDWR : access);
}

}  // namespace

std::string join_command_line(const std::vector<std::string>& arguments) {
  std::vector<std::string> words;
  for (const std::string& argument : arguments) {
    if (!argument.empty() && argument.find_first_of(" \t\n\"") == std::string::npos) {
      words.push_back(argument);
      continue;
    }
    std::string& word = words.emplace_back("\"");
    for (const char letter : argument) {
      if (letter == '"' || letter == '\\') word += '\\';
      word += letter;
    }
    word += '"';
  }
  return fmt::format("{}", fmt::join(words, " "));
}

Semihosting::~Semihosting() {
  for (const auto& [number, open_handle] : handles_) {
    if (open_handle.kind == Handle::Kind::File) ::close(open_handle.descriptor);
  }
}

u32 Semihosting::call(u32 operation, u32 argument) {
  argument_ = argument;
  try {
    return dispatch(operation);
  } catch (const CallFailure& failure) {
    last_error_ = failure.error;
  }
  if (last_error_ == EFAULT) {
    context_.console.warn(fmt::format("host call {:#04x} points outside memory", operation));
  }
  // These two report how many bytes they did not move.
  if (operation != kRead && operation != kWrite) return kFailed;
  return context_.memory.load<u32>(argument + 8).value_or(kFailed);
}

u32 Semihosting::dispatch(u32 operation) {
  switch (operation) {
    case kOpen: return open();
    case kClose: return close();
    case kWriteCharacter: context_.console.write_output(buffer(argument_, 1)); return 0;
    case kWriteString: {
      const auto text = context_.memory.read_string(argument_, kMaxStringBytes);
      if (!text) throw CallFailure{EFAULT};
      context_.console.write_output(*text);
      return 0;
    }
    case kWrite: return write();
    case kRead: return read();
    case kReadCharacter: return read_character();
    case kIsError: return static_cast<i32>(parameter(0)) < 0 ? 1 : 0;
    case kIsTerminal: return handle().kind < Handle::Kind::Features ? 1 : 0;
    case kSeek: return seek();
    case kLength: return length();
    case kRemove: return checked(::unlink(host_path(0, true).c_str()));
    case kRename: return checked(::rename(host_path(0, true).c_str(), host_path(2, true).c_str()));
    case kClock: return static_cast<u32>(context_.microseconds() / (kMicrosecondsPerSecond / 100));
    case kTime: return static_cast<u32>(context_.microseconds() / kMicrosecondsPerSecond);
    case kSystem:
      context_.console.warn("the firmware asked for a shell command; pqvp runs none");
      throw CallFailure{EPERM};
    case kErrno: return last_error_;
    case kCommandLine: return command_line();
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

std::string Semihosting::buffer(u32 address, u32 size) {
  std::optional<std::string> bytes = context_.memory.read(address, size);
  if (!bytes) throw CallFailure{EFAULT};
  return std::move(*bytes);
}

void Semihosting::put(u32 address, std::string_view bytes) {
  if (!context_.memory.write(address, bytes)) throw CallFailure{EFAULT};
}

Semihosting::Handle& Semihosting::handle() {
  const auto found = handles_.find(parameter(0));
  if (found == handles_.end()) throw CallFailure{EBADF};
  return found->second;
}

std::filesystem::path Semihosting::host_path(u32 first_parameter, bool keeps_link) {
  const auto path = context_.memory.read_string(parameter(first_parameter), kMaxPathBytes);
  if (!path) throw CallFailure{EFAULT};
  const HostFolder& folder = context_.folder;
  if (auto resolved = keeps_link ? folder.resolve_entry(*path) : folder.resolve(*path)) {
    return *resolved;
  }
  context_.console.warn(
      fmt::format("the firmware may not touch '{}': it is outside {}; choose another folder with "
                  "--host-dir",
                  printable(*path), printable(folder.root().string())));
  throw CallFailure{EACCES};
}

u32 Semihosting::open() {
  const u32 mode = parameter(1);
  if (mode >= 12) throw CallFailure{EINVAL};
  if (handles_.size() >= kMaxHandles) throw CallFailure{EMFILE};
  const auto name = context_.memory.read_string(parameter(0), kMaxPathBytes);

  Handle opened;
  if (name == ":tt") {
    opened.kind =
        std::array{Handle::Kind::Input, Handle::Kind::Output, Handle::Kind::Error}[mode / 4];
  } else if (name == ":semihosting-features") {
    opened.kind = Handle::Kind::Features;
  } else {
    // A link that is still there dangles, perhaps outwards. A pipe must not block the run.
    const int flags = open_flags(mode) | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC;
    opened.descriptor = static_cast<int>(checked(::open(host_path(0, false).c_str(), flags, 0666)));
    struct stat status{};
    if (fstat(opened.descriptor, &status) == 0 && S_ISDIR(status.st_mode)) {
      ::close(opened.descriptor);
      throw CallFailure{EISDIR};
    }
  }
  u32 number = 3;
  while (handles_.contains(number)) ++number;
  handles_[number] = opened;
  return number;
}

u32 Semihosting::close() {
  const Handle closed = handle();
  handles_.erase(parameter(0));
  return closed.kind == Handle::Kind::File ? checked(::close(closed.descriptor)) : 0;
}

u32 Semihosting::write() {
  const Handle& target = handle();
  const std::string bytes = buffer(parameter(1), parameter(2));
  if (target.kind == Handle::Kind::Output) {
    context_.console.write_output(bytes);
  } else if (target.kind == Handle::Kind::Error) {
    context_.console.write_error(bytes);
  } else {
    return parameter(2) - checked(::write(target.descriptor, bytes.data(), bytes.size()));
  }
  return 0;
}

u32 Semihosting::read() {
  Handle& source = handle();
  const u32 address = parameter(1);
  const u32 wanted = parameter(2);
  std::string bytes = buffer(address, wanted);
  if (source.kind == Handle::Kind::Input) {
    bytes.resize(context_.console.read_input(bytes));
  } else if (source.kind == Handle::Kind::Features) {
    bytes = kFeatures.substr(std::min(source.position, kFeatures.size()), wanted);
    source.position += bytes.size();
  } else {
    bytes.resize(checked(::read(source.descriptor, bytes.data(), bytes.size())));
  }
  put(address, bytes);
  return wanted - static_cast<u32>(bytes.size());
}

u32 Semihosting::read_character() {
  char letter = 0;
  return context_.console.read_input({&letter, 1}) == 1 ? static_cast<u8>(letter) : kFailed;
}

u32 Semihosting::seek() {
  Handle& target = handle();
  target.position = parameter(1);
  if (target.kind != Handle::Kind::Features) {
    checked(::lseek(target.descriptor, parameter(1), SEEK_SET));
  }
  return 0;
}

u32 Semihosting::length() {
  if (handle().kind == Handle::Kind::Features) return kFeatures.size();
  struct stat status{};
  checked(fstat(handle().descriptor, &status));
  if (status.st_size > std::numeric_limits<i32>::max()) throw CallFailure{EFBIG};
  return static_cast<u32>(status.st_size);
}

u32 Semihosting::command_line() {
  const std::string& line = context_.command_line;
  if (line.size() >= parameter(1)) {
    context_.console.warn(
        fmt::format("the arguments take {} bytes, but the firmware has room for {}",
                    line.size() + 1, parameter(1)));
    throw CallFailure{E2BIG};
  }
  put(parameter(0), {line.c_str(), line.size() + 1});
  context_.memory.store(argument_ + 4, static_cast<u32>(line.size()));
  return 0;
}

}  // namespace pqvp
