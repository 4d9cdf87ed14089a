#pragma once

#include <filesystem>
#include <string_view>

namespace pqvp {

// Where an FST file goes. It is written as a draft beside its place, so that an older file is
// replaced only by a complete one.
class WaveFile {
 public:
  // Throws InputError now if it could not be written later.
  explicit WaveFile(const std::filesystem::path& path);
  WaveFile(const WaveFile&) = delete;
  WaveFile& operator=(const WaveFile&) = delete;
  ~WaveFile();

  const std::filesystem::path& path() const { return given_; }
  const std::filesystem::path& draft() const { return draft_; }
  // Once the draft is closed. Throws InputError.
  void publish() const;
  [[noreturn]] void refuse(std::string_view cause) const;

 private:
  std::filesystem::path given_;
  std::filesystem::path target_;
  std::filesystem::path draft_;
};

}  // namespace pqvp
