#include "vp/cli/installation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "models/common/errors.hpp"
#include "vp/text/text.hpp"

namespace pqvp {

namespace fs = std::filesystem;

namespace {

// The program is in bin/ of a build tree or of an installation.
const fs::path& bundles_root() {
  static const fs::path kRoot = [] {
    const fs::path top = fs::canonical("/proc/self/exe").parent_path().parent_path();
    const fs::path installed = top / PQVP_INSTALL_DIR;
    std::error_code missing;
    return fs::is_directory(installed, missing) ? installed : top;
  }();
  return kRoot;
}

}  // namespace

fs::path source_folder() {
  std::string checkout;
  std::getline(std::ifstream(bundles_root() / "source-folder.txt"), checkout);
  return checkout.empty() ? bundles_root() : fs::path(checkout);
}

Bundle::Bundle(std::string_view folder, std::string_view extension)
    : folder_(bundles_root() / folder), extension_(extension) {}

std::vector<std::string> Bundle::names() const {
  std::vector<std::string> names;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, missing)) {
    if (entry.path().extension() == extension_) names.push_back(entry.path().stem());
  }
  std::ranges::sort(names);
  return names;
}

fs::path Bundle::path_of(std::string_view name) const {
  return folder_ / (lower_case(name) + extension_);
}

bool Bundle::is_file_name(const std::string& name) {
  std::error_code error;
  return name.find_first_of("/.") != std::string::npos || fs::is_regular_file(name, error);
}

fs::path Bundle::resolve(const std::string& name, std::string_view what) const {
  std::error_code error;
  if (is_file_name(name)) return name;
  if (fs::exists(path_of(name), error)) return path_of(name);
  throw InputError(fmt::format("there is no file or bundled {} named '{}'; {}", what,
                               printable(name),
                               names().empty() ? "none is built yet: run scripts/build"
                                               : suggest(name, names(), "see `pqvp list`")));
}

}  // namespace pqvp
