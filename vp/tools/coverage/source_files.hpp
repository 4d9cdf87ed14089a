#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "models/common/types.hpp"

namespace pqvp {

// Finds the source files that debug information names, and gives each one number however it is
// spelled.
class SourceFiles {
 public:
  struct File {
    std::string path;  // Absolute if it was found. It is safe to print on a terminal.
    bool is_found = false;
  };

  // `folder` is the compiler's working folder. Where that is relative too, the file is looked for
  // from ours, from the image's, and among pqvp's own sources.
  u32 number_of(const std::filesystem::path& name, const std::filesystem::path& folder,
                const std::filesystem::path& image);
  const File& operator[](u32 number) const { return files_[number]; }

 private:
  std::vector<File> files_;
  std::map<std::string, u32> by_spelling_;
  std::map<std::string, u32> by_path_;
};

}  // namespace pqvp
