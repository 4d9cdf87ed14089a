#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace pqvp {

// Files of one kind that come with pqvp, found relative to the program.
class Bundle {
 public:
  static Bundle images() { return {"firmware", ".elf"}; }
  // The builds of images that are linked for one bundled platform.
  static Bundle images_for(const std::string& platform) { return {"firmware/" + platform, ".elf"}; }
  static Bundle platforms() { return {"platforms", ".toml"}; }
  static Bundle technologies() { return {"technology", ".toml"}; }
  static Bundle plugins() { return {"plugins", ".so"}; }
  static Bundle headers() { return {"include", ".h"}; }
  // The shared SystemVerilog, and the file lists of the blocks and of other people's cores.
  static Bundle rtl(std::string_view extension) { return {"rtl", extension}; }

  const std::filesystem::path& folder() const { return folder_; }
  std::vector<std::string> names() const;
  std::filesystem::path path_of(std::string_view name) const;
  // Whether `name` stands for a file of the user's.
  static bool is_file_name(const std::string& name);
  // Resolves `name` as a file, or else as one of this bundle. If it is neither, throws InputError,
  // whose message uses `what` for the kind of file.
  std::filesystem::path resolve(const std::string& name, std::string_view what) const;

 private:
  Bundle(std::string_view folder, std::string_view extension);

  std::filesystem::path folder_;
  std::string extension_;
};

// Holds cmake/, examples/ and the sources of the plug-in runtime, as a checkout does.
std::filesystem::path source_folder();

}  // namespace pqvp
