#pragma once

#include <string>
#include <vector>

#include "models/common/block.hpp"
#include "vp/config/platform_config.hpp"
#include "vp/loader/elf_image.hpp"

namespace pqvp {

// Warnings that the image is built for more than core.isa, or that core.isa names more than the
// platform has. `vector_unit` is null if there is none.
std::vector<std::string> isa_warnings(const PlatformConfig& config, const ElfImage& image,
                                      const Block* vector_unit);

}  // namespace pqvp
