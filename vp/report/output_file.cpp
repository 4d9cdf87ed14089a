#include "vp/report/output_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstring>
#include <fstream>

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
  in_place_ = (fs::exists(status) && !fs::is_regular_file(status)) ||
              path.parent_path() == "/dev" || path.parent_path() == "/dev/fd";
  if (in_place_ && !fs::exists(status)) refuse(error.message());
  if (in_place_) return;

  if (fs::exists(status)) target_ = fs::canonical(path);
  if (!std::ofstream(draft())) refuse(std::strerror(errno));
  fs::remove(draft(), error);
}

fs::path OutputFile::draft() const {
  return target_.parent_path() / fmt::format(".pqvp-{}.tmp", getpid());
}

void OutputFile::write(std::string_view contents) const {
  std::ofstream file(in_place_ ? target_ : draft(), in_place_ ? std::ios::app : std::ios::trunc);
  file << contents;
  file.close();
  if (file && (in_place_ || std::rename(draft().c_str(), target_.c_str()) == 0)) return;

  const std::string cause = std::strerror(errno);
  std::error_code ignored;
  if (!in_place_) fs::remove(draft(), ignored);
  refuse(cause);
}

void OutputFile::refuse(std::string_view cause) const {
  throw InputError(fmt::format("cannot write {}: {}", printable(given_.string()), cause));
}

}  // namespace pqvp
