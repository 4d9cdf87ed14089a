#include "vp/loader/image.hpp"

#include <fmt/format.h>

#include "models/common/errors.hpp"
#include "vp/text/sha256.hpp"
#include "vp/text/text.hpp"

namespace pqvp {

Image::Image(std::string bytes, std::string_view name)
    : bytes_(std::move(bytes)), name_(printable(name)) {
  if (bytes_.empty()) refuse("the file is empty");
}

void Image::refuse(std::string_view why) const {
  throw InputError(fmt::format("{}: {}", name_, why));
}

std::string Image::sha256() const { return sha256_in_hex(bytes_); }

RawImage::RawImage(std::string bytes, std::string_view name, u32 address)
    : Image(std::move(bytes), name) {
  entry_ = address;
  segments_.push_back({"the binary", address, bytes_.size(), bytes_});
}

}  // namespace pqvp
