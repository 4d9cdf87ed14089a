#include "vp/loader/source_lines.hpp"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "vp/text/text.hpp"

namespace pqvp {
namespace {

constexpr int kMaxScopeDepth = 200;

// Where a unit's stretch of code around `address` starts.
std::optional<Dwarf_Addr> start_of_range(Dwarf_Die& unit, u32 address) {
  Dwarf_Addr base = 0;
  Dwarf_Addr start = 0;
  Dwarf_Addr end = 0;
  for (std::ptrdiff_t next = 0; (next = dwarf_ranges(&unit, next, &base, &start, &end)) > 0;) {
    if (start <= address && address < end) return start;
  }
  return std::nullopt;
}

// When the linker shortens an assembly file's code, its unit may keep the old length and so claim
// the start of the next file too. The unit that starts last is the true owner.
std::optional<Dwarf_Die> unit_at(Dwarf* dwarf, u32 address) {
  if (dwarf == nullptr) return std::nullopt;
  std::optional<Dwarf_Die> owner;
  std::optional<Dwarf_Addr> latest;
  Dwarf_Die unit;
  for (Dwarf_CU* next = nullptr;
       dwarf_get_units(dwarf, next, &next, nullptr, nullptr, &unit, nullptr) == 0;) {
    if (const std::optional<Dwarf_Addr> start = start_of_range(unit, address); start > latest) {
      latest = start;
      owner = unit;
    }
  }
  return owner;
}

// Adds the inlined calls that cover an address, from the outermost in. Returns whether any child of
// `scope` covers it. A namespace has no addresses of its own, but its functions do.
bool find_inlined_calls(Dwarf_Die scope, u32 address, std::vector<Dwarf_Die>& calls,
                        int depth = 0) {
  if (depth == kMaxScopeDepth || dwarf_child(&scope, &scope) != 0) return false;
  do {
    const bool covers = dwarf_haspc(&scope, address) > 0;
    if (!covers && dwarf_tag(&scope) != DW_TAG_namespace) continue;
    if (dwarf_tag(&scope) == DW_TAG_inlined_subroutine) calls.push_back(scope);
    if (find_inlined_calls(scope, address, calls, depth + 1) || covers) return true;
  } while (dwarf_siblingof(&scope, &scope) == 0);
  return false;
}

std::string name_of_call(Dwarf_Die& call) {
  Dwarf_Attribute attribute;
  const char* name = dwarf_formstring(dwarf_attr_integrate(&call, DW_AT_linkage_name, &attribute));
  if (name == nullptr) name = dwarf_diename(&call);
  return readable_name(name == nullptr ? "?" : name);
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

Dwarf* SourceLines::dwarf_at(u32 address) const {
  const ElfImage* const elf = image_.code_at(address);
  if (elf == nullptr) return nullptr;
  const auto [entry, is_new] = opened_.try_emplace(elf);
  if (is_new) entry->second.reset(dwarf_begin_elf(elf->handle(), DWARF_C_READ, nullptr), dwarf_end);
  return entry->second.get();
}

SourceLine SourceLines::at(u32 address) const {
  std::optional<Dwarf_Die> unit = unit_at(dwarf_at(address), address);
  return unit ? line_of(*unit, address) : SourceLine();
}

std::string SourceLines::describe(u32 address) const {
  const std::optional<std::string> function = image_.function_at(address);
  if (!function) {
    const Image* const owner = image_.images().size() > 1 ? image_.image_at(address) : nullptr;
    return owner == nullptr ? "code that has no symbol"
                            : fmt::format("code of {} that has no symbol", owner->name());
  }
  std::optional<Dwarf_Die> unit = unit_at(dwarf_at(address), address);
  if (!unit) return *function + " (build with -g for source lines)";

  std::vector<std::string> frames = {*function};
  std::vector<Dwarf_Die> calls;
  find_inlined_calls(*unit, address, calls);
  for (Dwarf_Die& call : calls) {
    frames.back() += place_of_call(*unit, call);
    frames.push_back(name_of_call(call));
  }
  const SourceLine line = line_of(*unit, address);
  if (!line.file.empty()) frames.back() += place(line.file.c_str(), line.number);
  std::ranges::reverse(frames);
  return fmt::format("{}", fmt::join(frames, ",\n  inlined in "));
}

}  // namespace pqvp
