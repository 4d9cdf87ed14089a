#pragma once

#include "vp/loader/image.hpp"

namespace pqvp {

// A file in Intel's Hexadecimal Object File Format, revision A. Its segments are in the order of
// their addresses. Without a start record, it is entered at the lowest of them.
class HexImage final : public Image {
 public:
  // Whether the bytes begin as such a file does.
  static bool recognises(std::string_view bytes);

  // Throws InputError, which names the line.
  HexImage(std::string bytes, std::string_view name);

 private:
  std::string data_;  // What the segments refer to.
};

}  // namespace pqvp
