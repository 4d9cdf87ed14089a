#include "vp/report/output_file.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstring>

#include "models/common/errors.hpp"
#include "vp/text.hpp"

namespace pqvp {

namespace fs = std::filesystem;

OutputFile::OutputFile(const fs::path& path) : given_(path), target_(path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (fs::is_directory(status) || !path.has_filename()) refuse("give a file name, not a folder");
  if (error && error != std::errc::no_such_file_or_directory) refuse(error.message());
  if (fs::exists(status) && access(path.c_str(), W_OK) != 0) refuse(std::strerror(errno));
  const bool in_place = (fs::exists(status) && !fs::is_regular_file(status)) ||
                        path.parent_path() == "/dev" || path.parent_path() == "/dev/fd";
  if (in_place && !fs::exists(status)) refuse(error.message());
  if (in_place) return;

  if (fs::exists(status)) target_ = fs::canonical(path);
  static unsigned drafts = 0;
  draft_ = target_.parent_path() / fmt::format(".pqvp-{}-{}.tmp", getpid(), drafts++);
  if (!std::ofstream(draft_)) refuse(std::strerror(errno));
  fs::remove(draft_, error);
}

OutputFile::~OutputFile() {
  std::error_code ignored;
  if (!draft_.empty()) fs::remove(draft_, ignored);
}

void OutputFile::append(std::string_view text) {
  if (has_failed()) return;
  if (!stream_.is_open()) stream_.open(draft_.empty() ? target_ : draft_, std::ios::app);
  if (!(stream_ << text)) note_failure();
}

void OutputFile::write(std::string_view contents) {
  append(contents);
  stream_.close();
  if (!stream_ || (!draft_.empty() && std::rename(draft_.c_str(), target_.c_str()) != 0)) {
    note_failure();
    refuse(failure_);
  }
}

void OutputFile::note_failure() {
  if (!has_failed()) failure_ = std::strerror(errno);
}

void OutputFile::refuse(std::string_view cause) const {
  throw InputError(fmt::format("cannot write {}: {}", printable(given_.string()), cause));
}

}  // namespace pqvp
