#pragma once

#include <map>
#include <memory>
#include <string>

#include "vp/loader/firmware.hpp"

namespace pqvp {

struct SourceLine {
  std::string file;  // Empty if the image cannot tell.
  u32 number = 0;
};

struct SourceFrame {
  std::string function;  // Empty if no symbol covers the code.
  SourceLine line;
};

// The images' DWARF information, kept open for repeated look-ups.
class SourceLines {
 public:
  explicit SourceLines(const Firmware& image) : image_(image) {}

  // In inlined code, this is the line of the innermost function.
  SourceLine at(u32 address) const;
  // The function at an address, and then those that it is inlined in.
  std::vector<SourceFrame> frames(u32 address) const;
  // "leaf at ring.c:12, inlined in multiply at ring.c:80", or as much of it as the file can tell.
  std::string describe(u32 address) const;

 private:
  class Units;

  // Those of the image that has code at an address, or null.
  const Units* units_at(u32 address) const;

  const Firmware& image_;
  mutable std::map<const ElfImage*, std::shared_ptr<Units>> opened_;
};

inline std::string describe_location(const Firmware& image, u32 address) {
  return SourceLines(image).describe(address);
}

}  // namespace pqvp
