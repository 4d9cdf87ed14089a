#include <fmt/format.h>

#include "models/common/errors.hpp"
#include "vp/cli/commands.hpp"
#include "vp/cli/installation.hpp"
#include "vp/files/output_file.hpp"
#include "vp/sdk/sdk_files.hpp"
#include "vp/text/text.hpp"

namespace pqvp {
namespace {

constexpr u64 kMaxScaffoldBytes = 1 << 20;

// The scaffolds are written for a block of this name, so that they can be linted as they are.
std::string renamed(std::string text, const std::string& name) {
  text = replaced(replaced(std::move(text), "MY_BLOCK", upper_case(name)), "my_block", name);
  return replaced(std::move(text), "PQVP_" + upper_case(name) + "_INTERRUPT",
                  interrupt_macro(name));
}

}  // namespace

void write_new_block(const std::string& name, const std::string& kind, Console& console) {
  namespace fs = std::filesystem;
  const bool is_coprocessor = kind == kCoprocessorType;
  PlatformConfig().declare(name, is_coprocessor ? kCoprocessorType : kPeripheralType, "new-block");

  // The file of a later folder takes the place of an earlier one's.
  const fs::path scaffolds = source_folder() / "examples/new-block";
  std::map<std::string, std::string> files;
  for (const std::string& part :
       {std::string("common"), is_coprocessor ? kind : "peripheral", kind}) {
    for (const fs::directory_entry& entry : fs::directory_iterator(scaffolds / part)) {
      files[renamed(entry.path().filename(), name)] =
          renamed(read_input_file(entry.path(), "scaffold", kMaxScaffoldBytes), name);
    }
  }
  files["Makefile"] = replaced(files["Makefile"], "PQVP ?= pqvp",
                               "PQVP ?= " + as_shell_word(fs::canonical("/proc/self/exe")));

  std::error_code error;
  if (!fs::create_directory(name, error)) {
    throw InputError(
        fmt::format("cannot make the folder '{}': {}", name,
                    error ? error.message() : "it exists; remove it, or choose another name"));
  }
  for (const auto& [file_name, text] : files) {
    OutputFile file(fs::path(name) / file_name);
    file.append(text);
    file.publish();
    console.write_output(fmt::format("{}/{}\n", name, file_name));
  }
  console.write_output(fmt::format("\nTo run its test in lockstep: make -C {} test\n", name));
}

}  // namespace pqvp
