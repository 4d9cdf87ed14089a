#include <fmt/format.h>

#include "models/common/errors.hpp"
#include "vp/cli/commands.hpp"
#include "vp/files/output_file.hpp"
#include "vp/sdk/sdk_files.hpp"
#include "vp/text/text.hpp"

namespace pqvp {
namespace {

void write_whole_file(const std::filesystem::path& path, const std::string& text) {
  OutputFile file(path);
  file.append(text);
  file.publish();
}

// An unchanged file keeps its date, so that nothing is rebuilt.
void write_if_changed(const std::filesystem::path& path, const std::string& text) {
  std::error_code missing;
  if (std::filesystem::file_size(path, missing) != text.size() ||
      read_input_file(path, "file", text.size()) != text) {
    write_whole_file(path, text);
  }
}

}  // namespace

void write_sdk(const PlatformConfig& config, const std::filesystem::path& folder) {
  const std::string makefile = format_makefile(config);
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) {
    throw InputError(fmt::format("--out: cannot make the folder '{}': {}",
                                 printable(folder.string()), error.message()));
  }
  write_if_changed(folder / "link.ld", format_linker_script(config));
  write_if_changed(folder / "board.h", format_board_header(config));
  write_whole_file(folder / "pqvp.mk", makefile);  // Its date tells make that all are up to date.
}

}  // namespace pqvp
