#include "vp/files/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>
#include <utility>

#include "models/common/errors.hpp"
#include "vp/cli/signals.hpp"
#include "vp/files/streams.hpp"
#include "vp/text/text.hpp"

namespace pqvp {

namespace fs = std::filesystem;

fs::path real_path(const fs::path& path) {
  constexpr int kMaxLinks = 40;  // Linux has the same limit.
  std::error_code error;
  fs::path real = fs::weakly_canonical(fs::absolute(path, error), error);
  // weakly_canonical does not follow a link whose target does not exist.
  for (int i = 0; i < kMaxLinks && fs::is_symlink(real, error); ++i) {
    real = fs::weakly_canonical(real.parent_path() / fs::read_symlink(real, error), error);
  }
  return real;
}

bool replace_file(const fs::path& draft, const fs::path& target) {
  std::error_code error;
  struct stat older{};
  if (fs::is_regular_file(fs::symlink_status(draft, error)) && stat(target.c_str(), &older) == 0 &&
      S_ISREG(older.st_mode)) {
    mode_t mode = older.st_mode & ACCESSPERMS;
    // Rights that the older file gave to its group must not go to another group.
    if (chown(draft.c_str(), older.st_uid, older.st_gid) != 0 &&
        chown(draft.c_str(), geteuid(), older.st_gid) != 0) {
      mode &= ~S_IRWXG | mode << 3;
    }
    chmod(draft.c_str(), mode);  // It fails on a file system that has no permissions.
  }
  return std::rename(draft.c_str(), target.c_str()) == 0;
}

OutputFile::OutputFile(const fs::path& path, Writer writer) : given_(path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (fs::is_directory(status) || !path.has_filename()) refuse("give a file name, not a folder");
  if (error && (error != std::errc::no_such_file_or_directory || names_stream(path))) {
    refuse(error.message());
  }
  if (fs::exists(status) && access(path.c_str(), W_OK) != 0) refuse(std::strerror(errno));
  const bool is_special = fs::exists(status) && !fs::is_regular_file(status);
  if (writer == Writer::Appends && (is_special || names_stream(path))) return;
  if (is_special) refuse("this format needs a regular file");

  target_ = real_path(path);
  // Check that a draft can be created, then remove it, so that a killed run leaves nothing behind.
  if (draft().empty()) refuse(failure_);
  remove_draft();
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) close(descriptor_);
  remove_draft();
}

fs::path OutputFile::draft() {
  if (draft_folder_.empty() && !has_failed()) {
    std::string name = target_.parent_path() / ".pqvp-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) {
      fail(std::strerror(errno));
    } else {
      draft_folder_ = name;
    }
  }
  return has_failed() ? fs::path() : draft_folder_ / "draft";
}

void OutputFile::remove_draft() {
  std::error_code ignored;
  if (!draft_folder_.empty()) fs::remove_all(std::exchange(draft_folder_, {}), ignored);
}

// Opening a standard stream again would give it a second position, and the two writers would
// overwrite each other.
int OutputFile::open_in_place() const {
  struct stat wanted{};
  struct stat standard{};
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    if (stat(given_.c_str(), &wanted) == 0 && fstat(stream, &standard) == 0 &&
        wanted.st_dev == standard.st_dev && wanted.st_ino == standard.st_ino) {
      return dup(stream);
    }
  }
  // Opening a pipe waits for its reader, which it must not do after Ctrl-C.
  return open(given_.c_str(), O_WRONLY | O_APPEND | (stop_requested() ? O_NONBLOCK : 0));
}

void OutputFile::append(std::string_view text) {
  constexpr std::size_t kBatchBytes = 1 << 16;
  pending_ += text;
  if (pending_.size() >= kBatchBytes) flush();
}

void OutputFile::flush() {
  if (descriptor_ < 0 && !has_failed()) {
    descriptor_ = is_written_in_place()
                      ? open_in_place()
                      : open(draft().c_str(), O_WRONLY | O_CREAT | O_APPEND, DEFFILEMODE);
  }
  if (!has_failed() && (descriptor_ < 0 || !write_all(descriptor_, pending_))) {
    has_lost_its_reader_ = errno == EPIPE;
    fail(std::strerror(errno));
  }
  pending_.clear();
}

void OutputFile::fail(std::string_view cause) {
  if (!has_failed()) failure_ = cause;
}

void OutputFile::publish() {
  if (is_withdrawn_ && !has_failed()) return;
  flush();
  if (!has_failed() && (close(std::exchange(descriptor_, -1)) != 0 ||
                        (!is_written_in_place() && !replace_file(draft(), target_)))) {
    fail(std::strerror(errno));
  }
  remove_draft();  // On a full disk, this makes room for the other outputs.
  if (has_failed()) refuse(failure_);
}

void OutputFile::refuse(std::string_view cause) const {
  throw InputError(fmt::format("cannot write {}: {}", printable(given_.string()), cause));
}

}  // namespace pqvp
