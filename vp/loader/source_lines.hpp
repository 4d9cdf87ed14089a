#pragma once

#include <memory>
#include <string>

#include "vp/loader/elf_image.hpp"

struct Dwarf;

namespace pqvp {

struct SourceLine {
  std::string file;  // Empty if the image cannot tell.
  u32 number = 0;
};

// The image's DWARF information, kept open for repeated look-ups.
class SourceLines {
 public:
  explicit SourceLines(const ElfImage& image);

  // In inlined code, this is the line of the innermost function.
  SourceLine at(u32 address) const;
  // "leaf at ring.c:12, inlined in multiply at ring.c:80", or as much of it as the file can tell.
  std::string describe(u32 address) const;

 private:
  const ElfImage& image_;
  std::unique_ptr<Dwarf, int (*)(Dwarf*)> dwarf_;
};

inline std::string describe_location(const ElfImage& image, u32 address) {
  return SourceLines(image).describe(address);
}

}  // namespace pqvp
