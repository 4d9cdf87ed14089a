#include "vp/cli/images.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "models/common/errors.hpp"
#include "vp/cli/installation.hpp"
#include "vp/text/text.hpp"

namespace pqvp {

std::filesystem::path resolve_image(const std::string& name, const PlatformConfig& config) {
  std::error_code missing;
  std::set<std::string> built;
  std::string nearest;
  for (const std::string& platform : config.bundled) {
    const Bundle builds = Bundle::images_for(platform);
    if (!is_directory(builds.folder(), missing)) continue;
    const bool lacks_build = !Bundle::is_file_name(name) &&
                             !exists(builds.path_of(name), missing) &&
                             exists(Bundle::images().path_of(name), missing);
    const std::vector<std::string> names = builds.names();
    if (!lacks_build || names.empty()) return builds.resolve(name, platform + " image");
    // A build for one of its bases will do.
    built.insert(names.begin(), names.end());
    if (nearest.empty()) nearest = platform;
  }
  if (!built.empty()) {
    throw InputError(fmt::format("the image '{}' has no build for the platform {}; these have: {}",
                                 printable(name), nearest, fmt::join(built, ", ")));
  }
  return Bundle::images().resolve(name, "image");
}

}  // namespace pqvp
