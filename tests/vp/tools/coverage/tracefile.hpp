#pragma once

#include <map>
#include <string>
#include <vector>

namespace pqvp::test {

// One source file's part of a file in LCOV's format.
struct FileRecord {
  std::map<int, long> lines;
  std::map<std::string, long> calls;
  std::map<std::string, int> function_lines;
  std::map<int, std::vector<long>> branches;  // One that never ran has -1.

  bool operator==(const FileRecord&) const = default;
};

// By the last part of each source's path.
using Records = std::map<std::string, FileRecord>;

// Also checks the rules that lcov 2 enforces, since the genhtml at hand may be older.
Records parse_tracefile(const std::string& text);

// Checks that genhtml takes the file without a complaint.
void check_with_genhtml(const std::string& path);

}  // namespace pqvp::test
