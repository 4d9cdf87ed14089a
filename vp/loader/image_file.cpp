#include "vp/loader/image_file.hpp"

#include <fmt/format.h>

#include "models/common/errors.hpp"
#include "vp/config/values.hpp"
#include "vp/loader/elf_image.hpp"
#include "vp/loader/hex_image.hpp"
#include "vp/text/text.hpp"

namespace pqvp {

ImageFile ImageFile::named(const std::string& text) {
  std::error_code error;
  const std::size_t at = text.rfind('@');
  if (at == std::string::npos || at == 0 || std::filesystem::exists(text, error)) return {text};
  const std::string path = text.substr(0, at);
  try {
    const SettingSpec spec{"address", Unit::Address, 0, 0, ~0U};
    return {path, static_cast<u32>(parse_value(spec, text.substr(at + 1)).value)};
  } catch (const InputError&) {
    if (!std::filesystem::is_regular_file(path, error)) return {text};
    throw InputError(fmt::format("{}: '{}' is not a 32-bit address such as 0x80000000",
                                 printable(path), printable(text.substr(at + 1))));
  }
}

std::unique_ptr<Image> ImageFile::read() const {
  std::string bytes = read_input_file(path, "firmware", Image::kMaxFileBytes);
  const std::string name = path.string();
  if (address) return std::make_unique<RawImage>(std::move(bytes), name, *address);
  if (bytes.empty() || ElfImage::recognises(bytes)) {
    return std::make_unique<ElfImage>(std::move(bytes), name);
  }
  // The name counts too, so that damage to the first line is reported as such.
  if (HexImage::recognises(bytes) || lower_case(name).ends_with(".hex")) {
    return std::make_unique<HexImage>(std::move(bytes), name);
  }
  throw InputError(
      fmt::format("{0}: not an ELF file or Intel HEX; give the linker's output, or for a raw "
                  "binary its address, as in {0}@0x80000000",
                  printable(name)));
}

std::string_view format_of_image(std::string_view bytes) {
  if (ElfImage::recognises(bytes)) return "an ELF file";
  return HexImage::recognises(bytes) ? "an Intel HEX file" : "";
}

}  // namespace pqvp
