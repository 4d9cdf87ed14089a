#include "vp/loader/source_lines.hpp"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "vp/text/text.hpp"

namespace pqvp {
namespace {

constexpr int kMaxScopeDepth = 200;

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

SourceLine line_of(Dwarf_Die& unit, u32 address) {
  Dwarf_Line* line = dwarf_getsrc_die(&unit, address);
  int number = 0;
  if (line == nullptr || dwarf_lineno(line, &number) != 0) return {};
  const char* file = dwarf_linesrc(line, nullptr, nullptr);
  return {file == nullptr ? "" : printable(file), static_cast<u32>(number)};
}

SourceLine line_of_call(Dwarf_Die& unit, Dwarf_Die& call) {
  Dwarf_Attribute attribute;
  Dwarf_Word file = 0;
  Dwarf_Word line = 0;
  Dwarf_Files* files = nullptr;
  if (dwarf_formudata(dwarf_attr(&call, DW_AT_call_file, &attribute), &file) != 0 ||
      dwarf_formudata(dwarf_attr(&call, DW_AT_call_line, &attribute), &line) != 0 ||
      dwarf_getsrcfiles(&unit, &files, nullptr) != 0) {
    return {};
  }
  const char* const name = dwarf_filesrc(files, file, nullptr, nullptr);
  return name == nullptr ? SourceLine() : SourceLine{printable(name), static_cast<u32>(line)};
}

}  // namespace

// An image's compilation units, by the addresses of their code.
class SourceLines::Units {
 public:
  explicit Units(const ElfImage& elf)
      : dwarf_(dwarf_begin_elf(elf.handle(), DWARF_C_READ, nullptr), dwarf_end) {
    // When the linker shortens an assembly file's code, its unit may keep the old length and so
    // claim the start of the next file too. The unit that starts last is the true owner.
    std::vector<Stretch> stretches = read_stretches();
    std::ranges::reverse(stretches);
    std::ranges::stable_sort(stretches, {}, &Stretch::start);
    for (const auto& [start, end, unit] : stretches) map_.assign(start, end, unit);
  }

  std::optional<Dwarf_Die> at(u32 address) const { return map_.at(address); }

 private:
  struct Stretch {
    Dwarf_Addr start;
    Dwarf_Addr end;
    Dwarf_Die unit;
  };

  std::vector<Stretch> read_stretches() const {
    std::vector<Stretch> stretches;
    if (!dwarf_) return stretches;
    Stretch next{};
    for (Dwarf_CU* unit = nullptr;
         dwarf_get_units(dwarf_.get(), unit, &unit, nullptr, nullptr, &next.unit, nullptr) == 0;) {
      Dwarf_Addr base = 0;
      for (std::ptrdiff_t offset = 0;
           (offset = dwarf_ranges(&next.unit, offset, &base, &next.start, &next.end)) > 0;) {
        stretches.push_back(next);
      }
    }
    return stretches;
  }

  std::unique_ptr<Dwarf, int (*)(Dwarf*)> dwarf_;
  RangeMap<Dwarf_Die> map_;
};

const SourceLines::Units* SourceLines::units_at(u32 address) const {
  const ElfImage* const elf = image_.code_at(address);
  if (elf == nullptr) return nullptr;
  std::shared_ptr<Units>& units = opened_[elf];
  if (!units) units = std::make_shared<Units>(*elf);
  return units.get();
}

SourceLine SourceLines::at(u32 address) const {
  const Units* const units = units_at(address);
  std::optional<Dwarf_Die> unit = units != nullptr ? units->at(address) : std::nullopt;
  return unit ? line_of(*unit, address) : SourceLine();
}

std::vector<SourceFrame> SourceLines::frames(u32 address) const {
  std::vector<SourceFrame> frames = {{image_.function_at(address).value_or("")}};
  const Units* const units = units_at(address);
  std::optional<Dwarf_Die> unit = units != nullptr ? units->at(address) : std::nullopt;
  if (!unit) return frames;
  std::vector<Dwarf_Die> calls;
  find_inlined_calls(*unit, address, calls);
  for (Dwarf_Die& call : calls) {
    frames.back().line = line_of_call(*unit, call);
    frames.push_back({name_of_call(call)});
  }
  frames.back().line = line_of(*unit, address);
  std::ranges::reverse(frames);
  return frames;
}

std::string SourceLines::describe(u32 address) const {
  const std::optional<std::string> function = image_.function_at(address);
  if (!function) {
    const Image* const owner = image_.images().size() > 1 ? image_.image_at(address) : nullptr;
    return owner == nullptr ? "code that has no symbol"
                            : fmt::format("code of {} that has no symbol", owner->name());
  }
  if (!units_at(address)->at(address)) return *function + " (build with -g for source lines)";

  std::vector<std::string> texts;
  for (const auto& [name, line] : frames(address)) {
    texts.push_back(line.file.empty() ? name
                                      : fmt::format("{} at {}:{}", name, line.file, line.number));
  }
  return fmt::format("{}", fmt::join(texts, ",\n  inlined in "));
}

}  // namespace pqvp
