#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tests/package/workspace.hpp"

namespace pqvp::test {

struct FencedBlock {
  std::string language;
  std::string file;
  std::string text;
};

std::vector<FencedBlock> fenced_blocks(const std::string& page);

// Follows guides of the manual, with an installation in ~/pqvp. A block whose fence names a file is
// written to that file, and a console block is run.
class Reader : public Workspace {
 public:
  struct Step {
    std::string command;
    Words quotes;  // Pieces of its output, in order.
  };

  Reader();

  void take(const Step& step) const;
  void follow(const std::string& guide, bool checks_figures) const;

  std::filesystem::path folder = scratch / "my project";
};

}  // namespace pqvp::test
