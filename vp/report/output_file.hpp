#pragma once

#include <filesystem>
#include <string_view>

namespace pqvp {

// A file that is written when the run ends. An older one is replaced only by a complete one.
class OutputFile {
 public:
  // Throws InputError now if it could not be written then.
  explicit OutputFile(const std::filesystem::path& path);

  // Throws InputError.
  void write(std::string_view contents) const;

 private:
  [[noreturn]] void refuse(std::string_view cause) const;
  std::filesystem::path draft() const;

  std::filesystem::path given_;
  std::filesystem::path target_;
  bool in_place_ = false;  // A pipe or a device cannot be replaced.
};

}  // namespace pqvp
