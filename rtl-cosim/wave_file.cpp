#include "rtl-cosim/wave_file.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <fstream>

#include "models/common/errors.hpp"
#include "models/common/types.hpp"

namespace pqvp {
namespace {

namespace fs = std::filesystem;

// The FST writers do not report a full disk. A file is a chain of blocks, each a type and a
// big-endian length that counts itself, and a complete one has a hierarchy among them.
bool is_complete_fst(const fs::path& path) {
  constexpr std::string_view kHierarchyTypes = "\4\6\7";
  std::error_code error;
  const u64 size = fs::file_size(path, error);
  std::ifstream file(path, std::ios::binary);
  bool has_hierarchy = false;
  for (u64 at = 0; at < size;) {
    std::array<char, 9> head{};
    if (!file.seekg(static_cast<std::streamoff>(at)).read(head.data(), head.size())) return false;
    u64 length = 0;
    for (std::size_t i = 1; i < head.size(); ++i) length = length << 8 | static_cast<u8>(head[i]);
    if (length < 8 || length >= size - at) return false;
    has_hierarchy |= kHierarchyTypes.find(head[0]) != std::string_view::npos;
    at += 1 + length;
  }
  return has_hierarchy;
}

}  // namespace

WaveFile::WaveFile(const fs::path& path) : given_(path), target_(path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (fs::is_directory(status) || !path.has_filename()) refuse("give a file name, not a folder");
  if (error && error != std::errc::no_such_file_or_directory) refuse(error.message());
  if (fs::exists(status)) {
    if (!fs::is_regular_file(status)) refuse("FST needs a regular file");
    if (access(path.c_str(), W_OK) != 0) refuse(std::strerror(errno));
    target_ = fs::canonical(path);
  }
  static unsigned drafts = 0;
  draft_ = target_.parent_path() / fmt::format(".pqvp-{}-{}.tmp", getpid(), drafts++);
  if (!std::ofstream(draft_)) refuse(std::strerror(errno));
  fs::remove(draft_, error);
}

WaveFile::~WaveFile() {
  std::error_code ignored;
  fs::remove(draft_, ignored);
}

void WaveFile::publish() const {
  if (!is_complete_fst(draft_)) refuse("the waves were cut short; is the disk full?");
  std::error_code error;
  fs::rename(draft_, target_, error);
  if (error) refuse(error.message());
}

void WaveFile::refuse(std::string_view cause) const {
  throw InputError(fmt::format("cannot write {}: {}", given_.string(), cause));
}

}  // namespace pqvp
