#pragma once

#include "vp/loader/elf_image.hpp"
#include "vp/tools/coverage/source_files.hpp"

namespace pqvp {

// What an image's DWARF says of its code, without the code that the linker has dropped.
struct DebugInfo {
  struct Place {
    u32 file = 0;  // Its number in SourceFiles.
    u32 line = 0;  // Code that the compiler has made up has 0.
    auto operator<=>(const Place&) const = default;
  };

  // A row of a line table, with the code that it covers. An optimising GCC also marks where each
  // statement begins, with a row that may cover none.
  struct Row {
    u32 begin = 0;
    u32 end = 0;
    Place place;
    int column = 0;
    bool is_statement = false;
    bool is_assembly = false;
  };

  // One copy of a function's code: on its own, or inlined into another copy.
  struct Copy {
    std::string name;
    Place place;
    u32 entry = 0;
    std::size_t unit = 0;
    std::size_t parent = 0;     // Its own index, unless it is inlined.
    std::size_t outermost = 0;  // The same.
    // Not if the function has no line, or if it lies within another, as a lambda does.
    bool is_listed = true;
    bool is_called = true;  // Not if it is a part that the compiler has split off another copy.
  };

  DebugInfo(const ElfImage& elf, SourceFiles& files);

  // The bytes from a run-time address to the end of their section, or none.
  std::string_view code_at(u32 address) const;

  const ElfImage* image;
  std::vector<Row> rows;  // The code of each belongs to a copy, and to no other row.
  std::vector<Copy> copies;
  RangeMap<std::size_t> innermost;
};

}  // namespace pqvp
