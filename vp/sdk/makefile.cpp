#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "models/common/errors.hpp"
#include "vp/cli/installation.hpp"
#include "vp/sdk/platform_view.hpp"
#include "vp/sdk/sdk_files.hpp"
#include "vp/text/text.hpp"

namespace pqvp {
namespace {

namespace fs = std::filesystem;

// firmware/sdk/Platform.cmake reads the lines that set PQVP_ARCH and PQVP_PLATFORM_FILES.
constexpr char kMakefile[] = R"(# Written by `pqvp sdk`. Change the platform, not this file.
#
#   include sdk/pqvp.mk
#   app.elf: main.o $(PQVP_OBJECTS)
#   	$(PQVP_CC) $^ $(PQVP_LDFLAGS) -o $@
#   %.o: %.c $(PQVP_BOARD)
#   	$(PQVP_CC) $(PQVP_CFLAGS) -O2 -c $< -o $@

PQVP_DIR := $(dir $(lastword $(MAKEFILE_LIST)))
ifeq ($(wildcard $(PQVP_DIR)pqvp.mk),)
  $(error Include pqvp.mk by a path without spaces, such as a relative one)
endif

pqvp_sources := {sdk}

PQVP_CC ?= riscv64-unknown-elf-gcc
PQVP_ARCH := -march={isa} -mabi=ilp32
PQVP_BOARD := $(PQVP_DIR)board.h
# In version 2.2 of the ISA, CSRs and fence.i are part of the base, so any -march allows them.
PQVP_CFLAGS := $(PQVP_ARCH) -misa-spec=2.2 --specs=picolibc.specs -g -ffunction-sections \
  -fdata-sections -include $(PQVP_BOARD) -I$(pqvp_sources)/include -I{encodings}
# GCC 12 falls back on its 64-bit libraries unless it links with the very name of a multilib.
PQVP_LDFLAGS := -march={multilib} -mabi=ilp32 --specs=picolibc.specs --oslib=semihost \
  -nostartfiles -T$(PQVP_DIR)link.ld

{platform_files}
# The rules below must not become the default goal.
pqvp_goal := $(.DEFAULT_GOAL)

# A rule of yours that runs `pqvp sdk` runs again when one of these changes.
$(PQVP_DIR)pqvp.mk: $(PQVP_PLATFORM_FILES)

PQVP_OBJECTS := $(addprefix $(PQVP_DIR)pqvp_,$(addsuffix .o,{names}))
$(PQVP_OBJECTS): $(PQVP_DIR)pqvp_%.o: $(PQVP_BOARD) $(PQVP_DIR)link.ld
	$(PQVP_CC) $(PQVP_CFLAGS) -O2 -c $(pqvp_sources)/$* -o $@

# The libraries that PQVP_KEMS names, if it was set before this file was included.
ifdef PQVP_KEMS
pqvp_headers := {encodings}
include {kem_lists}
include {kem_rules}
endif

.DEFAULT_GOAL := $(pqvp_goal)
)";

// Puts a backslash before each of `special`, and escapes what make reads in a variable's value.
std::string escape_for_make(const fs::path& path, std::string_view special) {
  const std::string text = path.string();
  if (text.find_first_of("\\\t\r\n") != std::string::npos) {
    throw InputError(fmt::format(
        "make cannot take the path '{}'; use one without backslashes, tabs or line breaks",
        printable(text)));
  }
  std::string escaped;
  for (const char letter : text) {
    if (letter == '#' || special.find(letter) != std::string_view::npos) escaped += '\\';
    escaped += letter == '$' ? "$$" : std::string(1, letter);
  }
  return escaped;
}

std::string as_prerequisite(const fs::path& path) { return escape_for_make(path, " :;|*?["); }

// The richest of picolibc's builds that the core can run.
std::string multilib_for(std::string_view isa) {
  const std::string_view letters = isa.substr(0, isa.find('_'));
  const auto has = [letters](char letter) { return letters.find(letter) != letters.npos; };
  if (has('m')) return has('a') && has('c') ? "rv32imac" : "rv32im";
  if (has('a')) return has('c') ? "rv32iac" : "rv32ia";
  return "rv32i";
}

std::string names_of_sources(const fs::path& folder) {
  std::set<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const fs::path extension = entry.path().extension();
    if (extension == ".c" || extension == ".S") names.insert(entry.path().filename());
  }
  std::string text;
  for (const std::string& name : names) text += " " + name;
  return text;
}

}  // namespace

std::string as_shell_word(const fs::path& path) {
  return escape_for_make(path, " !\"$&'()*;<>?[]`{|}");
}

std::string format_makefile(const PlatformConfig& config) {
  const fs::path sdk = Bundle::images().folder() / "sdk";
  const fs::path encodings = Bundle::headers().folder();
  std::string platform_files = "PQVP_PLATFORM_FILES :=\n";
  for (const fs::path& file : config.files) {
    platform_files += "PQVP_PLATFORM_FILES += " + as_prerequisite(fs::absolute(file)) + "\n";
  }
  using fmt::arg;
  const std::string isa = isa_of(config);
  return fmt::format(kMakefile, arg("isa", isa), arg("multilib", multilib_for(isa)),
                     arg("sdk", as_shell_word(sdk)), arg("encodings", as_shell_word(encodings)),
                     arg("kem_lists", as_prerequisite(encodings / "pqvp/kem/libraries.mk")),
                     arg("kem_rules", as_prerequisite(sdk / "kem.mk")),
                     arg("platform_files", platform_files), arg("names", names_of_sources(sdk)));
}

}  // namespace pqvp
