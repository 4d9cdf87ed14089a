#include "vp/elf/source_lines.hpp"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "vp/text.hpp"

namespace pqvp {
namespace {

constexpr int kMaxScopeDepth = 200;

std::optional<Dwarf_Die> unit_at(Dwarf* dwarf, u32 address) {
  Dwarf_Die unit;
  for (Dwarf_CU* next = nullptr;
       dwarf_get_units(dwarf, next, &next, nullptr, nullptr, &unit, nullptr) == 0;) {
    if (dwarf_haspc(&unit, address) > 0) return unit;
  }
  return std::nullopt;
}

// The inlined calls that cover an address, from the outermost in.
std::vector<Dwarf_Die> inlined_calls_at(Dwarf_Die scope, u32 address) {
  std::vector<Dwarf_Die> calls;
  for (int depth = 0; depth < kMaxScopeDepth && dwarf_child(&scope, &scope) == 0; ++depth) {
    while (dwarf_haspc(&scope, address) <= 0) {
      if (dwarf_siblingof(&scope, &scope) != 0) return calls;
    }
    if (dwarf_tag(&scope) == DW_TAG_inlined_subroutine) calls.push_back(scope);
  }
  return calls;
}

std::string place(const char* file, u64 line) {
  return file == nullptr ? "" : fmt::format(" at {}:{}", printable(file), line);
}

SourceLine line_of(Dwarf_Die& unit, u32 address) {
  Dwarf_Line* line = dwarf_getsrc_die(&unit, address);
  int number = 0;
  if (line == nullptr || dwarf_lineno(line, &number) != 0) return {};
  const char* file = dwarf_linesrc(line, nullptr, nullptr);
  return {file == nullptr ? "" : printable(file), static_cast<u32>(number)};
}

std::string place_of_call(Dwarf_Die& unit, Dwarf_Die& call) {
  Dwarf_Attribute attribute;
  Dwarf_Word file = 0;
  Dwarf_Word line = 0;
  Dwarf_Files* files = nullptr;
  if (dwarf_formudata(dwarf_attr(&call, DW_AT_call_file, &attribute), &file) != 0 ||
      dwarf_formudata(dwarf_attr(&call, DW_AT_call_line, &attribute), &line) != 0 ||
      dwarf_getsrcfiles(&unit, &files, nullptr) != 0) {
    return "";
  }
  return place(dwarf_filesrc(files, file, nullptr, nullptr), line);
}

}  // namespace

SourceLines::SourceLines(const ElfImage& image)
    : image_(image), dwarf_(dwarf_begin_elf(image.handle(), DWARF_C_READ, nullptr), dwarf_end) {}

SourceLine SourceLines::at(u32 address) const {
  std::optional<Dwarf_Die> unit = dwarf_ ? unit_at(dwarf_.get(), address) : std::nullopt;
  return unit ? line_of(*unit, address) : SourceLine();
}

std::string SourceLines::describe(u32 address) const {
  const std::optional<std::string> function = image_.function_at(address);
  if (!function) return "code that has no symbol";
  std::optional<Dwarf_Die> unit = dwarf_ ? unit_at(dwarf_.get(), address) : std::nullopt;
  if (!unit) return *function + " (build with -g for source lines)";

  std::vector<std::string> frames = {*function};
  for (Dwarf_Die& call : inlined_calls_at(*unit, address)) {
    frames.back() += place_of_call(*unit, call);
    const char* name = dwarf_diename(&call);
    frames.push_back(printable(name == nullptr ? "?" : name));
  }
  const SourceLine line = line_of(*unit, address);
  if (!line.file.empty()) frames.back() += place(line.file.c_str(), line.number);
  std::ranges::reverse(frames);
  return fmt::format("{}", fmt::join(frames, ",\n  inlined in "));
}

}  // namespace pqvp
