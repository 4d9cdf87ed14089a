#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace pqvp {

// A file that is complete when the run ends. An older one is replaced only by a complete one.
class OutputFile {
 public:
  // Throws InputError now if it could not be written then.
  explicit OutputFile(const std::filesystem::path& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  // For a file that grows during the run. A failure waits for `write`.
  void append(std::string_view text);
  bool has_failed() const { return !failure_.empty(); }
  // Ends the file with `contents`. Throws InputError.
  void write(std::string_view contents = "");

 private:
  [[noreturn]] void refuse(std::string_view cause) const;
  void note_failure();

  std::filesystem::path given_;
  std::filesystem::path target_;
  std::filesystem::path draft_;  // Empty for a pipe or a device, which cannot be replaced.
  std::ofstream stream_;
  std::string failure_;
};

}  // namespace pqvp
