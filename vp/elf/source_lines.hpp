#pragma once

#include <string>

#include "vp/elf/elf_image.hpp"

namespace pqvp {

// "leaf at ring.c:12, inlined in multiply at ring.c:80", or as much of it as the file can tell.
std::string describe_location(const ElfImage& image, u32 address);

}  // namespace pqvp
