#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace pqvp {

// Where a path leads with all its links followed, even if nothing is there yet.
std::filesystem::path real_path(const std::filesystem::path& path);

// Renames `draft` to `target`. If that replaces a file, the new one gets its permissions and, as
// far as the system allows, its owner. Returns false, with errno set, if it fails.
bool replace_file(const std::filesystem::path& draft, const std::filesystem::path& target);

// A file that pqvp writes. It grows as a draft that only its owner can reach, so an older file is
// replaced only by a complete one. A pipe, a device or an open stream is written in place.
class OutputFile {
 public:
  enum class Writer {
    Appends,
    Seeks,  // The writer opens draft() by itself, and so needs a regular file.
  };

  // Throws InputError now if it could not be written later.
  explicit OutputFile(const std::filesystem::path& path, Writer writer = Writer::Appends);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  const std::filesystem::path& path() const { return given_; }
  bool is_written_in_place() const { return target_.empty(); }

  void append(std::string_view text);
  // Writes what has been appended, which otherwise goes in batches.
  void flush();
  // The path of the draft, which is empty after a failure.
  std::filesystem::path draft();

  // Stops all further writing. publish() reports the first cause given here.
  void fail(std::string_view cause);
  bool has_failed() const { return !failure_.empty(); }
  bool has_lost_its_reader() const { return has_lost_its_reader_; }
  // Makes publish() do nothing.
  void withdraw() { is_withdrawn_ = true; }
  // Completes the file and gives it its name. Throws InputError.
  void publish();

 private:
  int open_in_place() const;
  void remove_draft();
  [[noreturn]] void refuse(std::string_view cause) const;

  std::filesystem::path given_;
  std::filesystem::path target_;
  std::filesystem::path draft_folder_;
  int descriptor_ = -1;
  std::string pending_;
  std::string failure_;
  bool has_lost_its_reader_ = false;
  bool is_withdrawn_ = false;
};

}  // namespace pqvp
