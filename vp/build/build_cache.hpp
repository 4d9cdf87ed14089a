#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace pqvp {

using Paths = std::vector<std::filesystem::path>;

// Makes `product` in the empty folder that holds it, and returns every file that it has read.
using Build = std::function<Paths(const std::filesystem::path& product)>;

// Returns the product of a recipe, from the cache unless a file that went into it has changed.
// `recipe` must hold all else that the product depends on, such as options and the tools' versions.
// Of several processes that want the same product, one builds and the others wait. Throws
// InputError.
std::filesystem::path cached(const std::vector<std::string>& recipe, const std::string& file_name,
                             const Build& build);

// The files that a rule in make's syntax depends on, as a compiler's -MD writes it.
Paths prerequisites_in(std::string_view rule);

}  // namespace pqvp
