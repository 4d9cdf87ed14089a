#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "vp/loader/image.hpp"

namespace pqvp {

// An image as the command line names it: FILE, or FILE@ADDRESS for a raw binary.
struct ImageFile {
  // A file whose own name has an '@' is taken whole. Throws InputError.
  static ImageFile named(const std::string& text);

  // Without an address, the contents tell the format. Throws InputError.
  std::unique_ptr<Image> read() const;

  std::filesystem::path path;
  std::optional<u32> address;
};

// "an ELF file" or "an Intel HEX file" if the bytes are one, and otherwise empty.
std::string_view format_of_image(std::string_view bytes);

}  // namespace pqvp
