#pragma once

#include "vp/tools/coverage/source_counts.hpp"

namespace pqvp {

// Builds a file in LCOV's format, which geninfo(1) describes. It keeps to what lcov 1 can read, and
// to the rules of consistency that lcov 2 enforces.
class Tracefile {
 public:
  void add(const std::string& path, FileCounts counts);

  const std::string& text() const { return text_; }
  // "3 of 4 lines, 1 of 1 functions and 1 of 2 branches"
  std::string summary() const;

 private:
  struct Share {
    void add(u64 count) {
      ++found;
      hit += count != 0 ? 1 : 0;
    }

    u64 found = 0;
    u64 hit = 0;
  };

  void add_functions(const FileCounts& counts);
  void add_branches(const FileCounts& counts);
  void add_lines(const FileCounts& counts);
  void close_part(std::string_view tag, const Share& share, Share& total);

  std::string text_;
  Share functions_;
  Share branches_;
  Share lines_;
};

}  // namespace pqvp
