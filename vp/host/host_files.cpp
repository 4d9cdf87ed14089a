#include "vp/host/host_files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "vp/cli/signals.hpp"
#include "vp/text/text.hpp"

namespace pqvp {
namespace {

namespace fs = std::filesystem;

constexpr u32 kMaxPathBytes = 4096;
constexpr std::size_t kMaxHandles = 256;

i64 checked(i64 result) {
  if (result < 0) throw CallFailure{errno};
  return result;
}

}  // namespace

HostFiles::HostFiles(GuestMemory& memory, Console& console, RunFiles& run_files, HostFolder folder)
    : memory_(memory), console_(console), run_files_(run_files), folder_(std::move(folder)) {}

HostFiles::~HostFiles() {
  for (const auto& [handle, file] : files_) {
    if (file.descriptor >= 0) ::close(file.descriptor);
  }
}

std::string HostFiles::name_at(u32 address) {
  std::optional<std::string> name = memory_.read_string(address, kMaxPathBytes);
  if (!name) throw CallFailure{EFAULT};
  if (name->size() == kMaxPathBytes) throw CallFailure{ENAMETOOLONG};
  return std::move(*name);
}

HostFiles::OpenFile& HostFiles::find(u32 handle) {
  const auto found = files_.find(handle);
  if (found == files_.end()) throw CallFailure{EBADF};
  return found->second;
}

u32 HostFiles::free_handle() const {
  if (files_.size() >= kMaxHandles) throw CallFailure{EMFILE};
  u32 handle = 3;
  while (files_.contains(handle)) ++handle;
  return handle;
}

// Throws unless the firmware may use the file. `path` is empty if `name` is outside the folder.
fs::path HostFiles::check_access(const std::string& name, const std::optional<fs::path>& path,
                                 RunFiles::Use use) {
  const std::optional<std::string> objection =
      path ? run_files_.note_firmware_use(name, *path, use)
           : fmt::format("it is outside {}; choose another folder with --host-dir",
                         printable(folder_.root().string()));
  if (!objection) return *path;
  console_.warn(fmt::format("the firmware may not touch '{}': {}", printable(name), *objection));
  throw CallFailure{EACCES};
}

u32 HostFiles::open(const std::string& name, int flags, unsigned mode) {
  const u32 handle = free_handle();
  const bool changes = (flags & (O_ACCMODE | O_CREAT | O_TRUNC)) != O_RDONLY;
  const fs::path path = check_access(name, folder_.resolve(name),
                                     changes ? RunFiles::Use::Change : RunFiles::Use::Read);
  std::error_code error;
  if (fs::is_directory(path, error)) throw CallFailure{EISDIR};
  // A link that resolve() has left is dangling and may point outside the folder, so it is not
  // followed. O_NONBLOCK keeps a pipe from blocking the run.
  const i64 descriptor = checked(
      ::open(path.c_str(), flags | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, mode & ACCESSPERMS));
  files_[handle] = {.descriptor = static_cast<int>(descriptor), .name = name};
  return handle;
}

u32 HostFiles::open(Stream stream) {
  return files_.emplace(free_handle(), OpenFile{.stream = stream}).first->first;
}

u32 HostFiles::open_text(std::string_view text) {
  return files_.emplace(free_handle(), OpenFile{.text = text}).first->first;
}

void HostFiles::close(u32 handle) {
  const int descriptor = find(handle).descriptor;
  files_.erase(handle);
  if (descriptor >= 0) checked(::close(descriptor));
}

u32 HostFiles::read(u32 handle, u32 address, u32 size) {
  OpenFile& file = find(handle);
  if (!memory_.holds(address, size)) throw CallFailure{EFAULT};
  u32 done = 0;
  for (bool has_more = size != 0; has_more;) {
    std::string piece(std::min(size - done, GuestMemory::kPieceBytes), '\0');
    const std::size_t count = read_piece(file, piece);
    if (!memory_.write(address + done, {piece.data(), count})) throw CallFailure{EFAULT, done};
    done += static_cast<u32>(count);
    const bool ends_line = file.stream && piece.back() == '\n';
    has_more = count == piece.size() && done < size && !ends_line && !stop_requested();
  }
  return done;
}

std::size_t HostFiles::read_piece(OpenFile& file, std::string& piece) {
  if (file.stream == Stream::Input) return console_.read_input(piece);
  if (!file.text) return checked(::read(file.descriptor, piece.data(), piece.size()));
  const std::size_t count =
      file.text->copy(piece.data(), piece.size(), std::min(file.text_position, file.text->size()));
  file.text_position += count;
  return count;
}

void HostFiles::write(u32 handle, u32 address, u32 size) {
  const OpenFile& file = find(handle);
  if (!memory_.holds(address, size)) throw CallFailure{EFAULT};
  for (u32 done = 0; done < size;) {
    if (done != 0 && stop_requested()) throw CallFailure{EINTR, done};
    const u32 bytes = std::min(size - done, GuestMemory::kPieceBytes);
    write_piece(file, memory_.read(address + done, bytes).value(), done);
  }
}

void HostFiles::write_piece(const OpenFile& file, std::string_view piece, u32& bytes_moved) {
  if (file.stream == Stream::Output || file.stream == Stream::Error) {
    file.stream == Stream::Output ? console_.write_output(piece) : console_.write_error(piece);
    bytes_moved += static_cast<u32>(piece.size());
    return;
  }
  while (!piece.empty()) {
    const ssize_t count = ::write(file.descriptor, piece.data(), piece.size());
    if (count < 0) {
      const int error = errno;
      // Warn as well, because much firmware ignores the result of a write.
      if (error == ENOSPC || error == EDQUOT || error == EFBIG || error == EIO) {
        console_.warn(fmt::format("the firmware cannot write '{}': {}", printable(file.name),
                                  std::strerror(error)));
      }
      throw CallFailure{error, bytes_moved};
    }
    piece.remove_prefix(count);
    bytes_moved += static_cast<u32>(count);
  }
}

i64 HostFiles::seek(u32 handle, i64 offset, int whence) {
  OpenFile& file = find(handle);
  if (!file.text) return checked(::lseek(file.descriptor, offset, whence));
  if (whence != SEEK_SET || offset < 0) throw CallFailure{EINVAL};
  file.text_position = offset;
  return offset;
}

i64 HostFiles::length(u32 handle) {
  const OpenFile& file = find(handle);
  if (file.text) return std::ssize(*file.text);
  struct stat status{};
  checked(fstat(file.descriptor, &status));
  return status.st_size;
}

void HostFiles::remove(const std::string& name) {
  checked(::unlink(check_access(name, folder_.resolve_entry(name), RunFiles::Use::Change).c_str()));
}

void HostFiles::rename(const std::string& from, const std::string& to) {
  const fs::path source = check_access(from, folder_.resolve_entry(from), RunFiles::Use::Change);
  const fs::path target = check_access(to, folder_.resolve_entry(to), RunFiles::Use::Change);
  if (!replace_file(source, target)) throw CallFailure{errno};
}

}  // namespace pqvp
