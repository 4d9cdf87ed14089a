#include "vp/tools/coverage/debug_info.hpp"

#include <dwarf.h>
#include <elfutils/libdw.h>

#include <algorithm>

namespace pqvp {
namespace {

using Place = DebugInfo::Place;
using Stretches = std::vector<std::pair<Dwarf_Addr, Dwarf_Addr>>;

constexpr int kMaxDepth = 200;

// These two also look in the entries that `die` is a copy or the definition of.
Dwarf_Word number_in(Dwarf_Die& die, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word value = 0;
  return dwarf_formudata(dwarf_attr_integrate(&die, name, &attribute), &value) == 0 ? value : 0;
}

std::string_view text_in(Dwarf_Die& die, unsigned name) {
  Dwarf_Attribute attribute;
  const char* const text = dwarf_formstring(dwarf_attr_integrate(&die, name, &attribute));
  return text == nullptr ? "" : text;
}

std::string name_of_function(Dwarf_Die& die) {
  for (const unsigned name : {DW_AT_linkage_name, DW_AT_MIPS_linkage_name, DW_AT_name}) {
    if (const std::string_view text = text_in(die, name); !text.empty()) return std::string(text);
  }
  return "?";
}

Stretches stretches_of(Dwarf_Die& die) {
  Stretches stretches;
  Dwarf_Addr base = 0;
  Dwarf_Addr begin = 0;
  Dwarf_Addr end = 0;
  for (std::ptrdiff_t at = 0; (at = dwarf_ranges(&die, at, &base, &begin, &end)) > 0;) {
    if (begin < end) stretches.emplace_back(begin, end);
  }
  return stretches;
}

class DwarfReader {
 public:
  DwarfReader(DebugInfo& info, SourceFiles& files) : info_(info), files_(files) {}

  void read(Dwarf* dwarf) {
    Dwarf_Die die;
    for (Dwarf_CU* unit = nullptr;
         dwarf_get_units(dwarf, unit, &unit, nullptr, nullptr, &die, nullptr) == 0;) {
      if (die.addr == nullptr || dwarf_tag(&die) == DW_TAG_type_unit) continue;
      units_.push_back({die});
      read_scope(die, {});
    }
    for (auto& [index, function] : functions_) {
      if (is_local(function)) info_.copies[index].is_listed = false;
    }
    for (std::size_t unit = 0; unit < units_.size(); ++unit) read_rows(unit);
  }

 private:
  struct Unit {
    Dwarf_Die die;
    // The linker moves the code that it drops to address 0, where there may be real code too.
    std::optional<Dwarf_Addr> dropped_end;
    std::map<Place, bool> has_code;  // By the place of a function.
  };
  struct Scope {
    std::optional<std::size_t> copy;
    bool is_in_function = false;
    int depth = 0;
  };

  u32 file_number(const char* name, Dwarf_Die& unit) {
    const auto [known, is_new] = file_numbers_.try_emplace(name);
    if (is_new) {
      known->second = files_.number_of(name, text_in(unit, DW_AT_comp_dir), info_.image->name());
    }
    return known->second;
  }

  // After link-time optimisation, the file's number is that of another unit's table.
  Place place_of_function(Dwarf_Die& die) {
    Dwarf_Attribute file;
    Dwarf_Die unit;
    Dwarf_Files* names = nullptr;
    if (dwarf_attr_integrate(&die, DW_AT_decl_file, &file) == nullptr ||
        dwarf_cu_die(file.cu, &unit, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr) ==
            nullptr ||
        dwarf_getsrcfiles(&unit, &names, nullptr) != 0) {
      return {};
    }
    const char* name = dwarf_filesrc(names, number_in(die, DW_AT_decl_file), nullptr, nullptr);
    if (name == nullptr) return {};
    return {file_number(name, unit), static_cast<u32>(number_in(die, DW_AT_decl_line))};
  }

  void read_scope(Dwarf_Die die, const Scope& outer) {
    if (outer.depth == kMaxDepth || dwarf_child(&die, &die) != 0) return;
    do {
      Scope scope = outer;
      ++scope.depth;
      if (dwarf_tag(&die) == DW_TAG_subprogram) {
        if (outer.is_in_function) local_functions_.insert(die.addr);
        scope.is_in_function = true;
        scope.copy = add_function(die);
      } else if (dwarf_tag(&die) == DW_TAG_inlined_subroutine) {
        scope.copy = add_inlined(die, outer.copy);
      }
      read_scope(die, scope);
    } while (dwarf_siblingof(&die, &die) == 0);
  }

  // Several units may describe one inline function of C++, of which the linker keeps the first.
  bool is_kept(Dwarf_Addr begin, Dwarf_Addr end) const {
    if (info_.code_at(static_cast<u32>(begin)).empty() || info_.innermost.at(begin)) return false;
    return begin != 0 || std::ranges::any_of(info_.image->symbols(), [end](const auto& symbol) {
             return symbol.address == 0 && symbol.size == end;
           });
  }

  std::optional<std::size_t> add_function(Dwarf_Die& die) {
    if (dwarf_hasattr(&die, DW_AT_low_pc) == 0 && dwarf_hasattr(&die, DW_AT_ranges) == 0) return {};
    const Place place = place_of_function(die);
    if (place.line == 0 && dwarf_hasattr_integrate(&die, DW_AT_artificial) == 0) return {};
    Unit& unit = units_.back();
    const Stretches stretches = stretches_of(die);
    const auto [begin, end] = stretches.empty() ? Stretches::value_type() : stretches.front();
    if (stretches.empty() || !is_kept(begin, end)) {
      unit.has_code.try_emplace(place, false);
      if (begin == 0) unit.dropped_end = std::max(unit.dropped_end.value_or(0), end);
      return {};
    }
    const ElfImage::Symbol* const symbol = info_.image->symbol_at(static_cast<u32>(begin));
    const std::size_t index = info_.copies.size();
    return add(
        die, stretches,
        {.place = place,
         .entry = static_cast<u32>(begin),
         .parent = index,
         .outermost = index,
         .is_called = symbol == nullptr || symbol->name.find(".part.") == std::string::npos});
  }

  std::optional<std::size_t> add_inlined(Dwarf_Die& die, std::optional<std::size_t> parent) {
    const Place place = place_of_function(die);
    units_.back().has_code.try_emplace(place, false);
    if (!parent) return {};
    const Stretches stretches = stretches_of(die);
    Dwarf_Addr entry = 0;
    if (dwarf_entrypc(&die, &entry) != 0) {
      if (stretches.empty()) return parent;
      entry = stretches.front().first;
    }
    // When GCC inlines a part that it has split off, it gives the function's own place as the
    // call's.
    const bool is_part = number_in(die, DW_AT_call_file) == number_in(die, DW_AT_decl_file) &&
                         number_in(die, DW_AT_call_line) == place.line &&
                         number_in(die, DW_AT_call_column) == number_in(die, DW_AT_decl_column) &&
                         number_in(die, DW_AT_call_column) != 0 &&
                         name_of_function(die) == info_.copies[*parent].name;
    return add(die, stretches,
               {.place = place,
                .entry = static_cast<u32>(entry),
                .parent = *parent,
                .outermost = info_.copies[*parent].outermost,
                .is_called = !is_part});
  }

  std::size_t add(Dwarf_Die& die, const Stretches& stretches, DebugInfo::Copy copy) {
    const std::size_t index = info_.copies.size();
    copy.name = name_of_function(die);
    copy.unit = units_.size() - 1;
    copy.is_listed = copy.place.line != 0;
    units_.back().has_code[copy.place] = true;
    info_.copies.push_back(std::move(copy));
    functions_.emplace_back(index, die);
    for (const auto& [begin, end] : stretches) info_.innermost.assign(begin, end, index);
    return index;
  }

  // Goes by where the function was first declared.
  bool is_local(Dwarf_Die die) const {
    Dwarf_Attribute link;
    for (int depth = 0; depth < kMaxDepth; ++depth) {
      if ((dwarf_attr(&die, DW_AT_abstract_origin, &link) == nullptr &&
           dwarf_attr(&die, DW_AT_specification, &link) == nullptr) ||
          dwarf_formref_die(&link, &die) == nullptr) {
        break;
      }
    }
    return local_functions_.contains(die.addr);
  }

  // libdw sorts all of a unit's rows by address, so those of dropped code lie among the others.
  static bool is_dropped(const Unit& unit, Dwarf_Addr address, Place place, bool ends_sequence) {
    if (!unit.dropped_end || address > *unit.dropped_end) return false;
    const auto after = unit.has_code.upper_bound(place);
    return ends_sequence || after == unit.has_code.begin() || !std::prev(after)->second;
  }

  void read_rows(std::size_t number) {
    Unit& unit = units_[number];
    Dwarf_Lines* lines = nullptr;
    std::size_t count = 0;
    if (dwarf_getsrclines(&unit.die, &lines, &count) != 0) return;
    const bool is_assembly = dwarf_srclang(&unit.die) == DW_LANG_Mips_Assembler;
    std::optional<DebugInfo::Row> open;
    for (std::size_t index = 0; index < count; ++index) {
      Dwarf_Line* const line = dwarf_onesrcline(lines, index);
      Dwarf_Addr address = 0;
      int line_number = 0;
      int column = 0;
      bool is_statement = false;
      bool ends_sequence = false;
      dwarf_lineaddr(line, &address);
      dwarf_lineno(line, &line_number);
      dwarf_linecol(line, &column);
      dwarf_linebeginstatement(line, &is_statement);
      dwarf_lineendsequence(line, &ends_sequence);
      const char* const file = dwarf_linesrc(line, nullptr, nullptr);
      const Place place = file == nullptr
                              ? Place()
                              : Place{file_number(file, unit.die), static_cast<u32>(line_number)};
      if (is_dropped(unit, address, place, ends_sequence)) continue;
      if (open) {
        open->end = static_cast<u32>(address);
        add_row(*open, number);
      }
      open = {static_cast<u32>(address), 0, place, column, is_statement, is_assembly};
      if (ends_sequence) open.reset();
    }
  }

  void add_row(DebugInfo::Row row, std::size_t unit) {
    const std::size_t room = info_.code_at(row.begin).size();
    if (room == 0 || row.end < row.begin) return;
    row.end = row.begin + static_cast<u32>(std::min<std::size_t>(row.end - row.begin, room));
    if (!info_.innermost.at(row.begin)) add_symbol(row, unit);
    const std::optional<std::size_t> copy = info_.innermost.at(row.begin);
    if (copy && info_.copies[*copy].unit == unit) info_.rows.push_back(row);
  }

  // Assembly describes no functions, so there they are what the profile has: symbols and labels.
  void add_symbol(const DebugInfo::Row& row, std::size_t unit) {
    if (row.begin == row.end || row.place.line == 0 ||
        dwarf_haspc(&units_[unit].die, row.begin) <= 0) {
      return;
    }
    const ElfImage::Symbol* const symbol = info_.image->symbol_at(row.begin);
    const auto [known, is_new] = symbols_.try_emplace({symbol, unit}, info_.copies.size());
    const std::size_t index = known->second;
    if (is_new) {
      info_.copies.push_back({.name = symbol != nullptr ? std::string(symbol->name) : "",
                              .place = row.place,
                              .entry = row.begin,
                              .unit = unit,
                              .parent = index,
                              .outermost = index,
                              .is_listed = symbol != nullptr && symbol->address == row.begin});
    }
    // Only its start, since after relaxation the last row of a file may reach into the next.
    info_.innermost.assign(row.begin, u64{row.begin} + 1, index);
  }

  DebugInfo& info_;
  SourceFiles& files_;
  std::vector<Unit> units_;
  std::vector<std::pair<std::size_t, Dwarf_Die>> functions_;  // The entry of each copy.
  std::set<const void*> local_functions_;
  std::unordered_map<const char*, u32> file_numbers_;
  std::map<std::pair<const ElfImage::Symbol*, std::size_t>, std::size_t> symbols_;
};

}  // namespace

DebugInfo::DebugInfo(const ElfImage& elf, SourceFiles& files) : image(&elf) {
  const std::unique_ptr<Dwarf, int (*)(Dwarf*)> dwarf(
      dwarf_begin_elf(elf.handle(), DWARF_C_READ, nullptr), dwarf_end);
  if (dwarf) DwarfReader(*this, files).read(dwarf.get());
  std::ranges::stable_sort(rows, {}, &Row::begin);
  for (std::size_t next = 1; next < rows.size(); ++next) {
    rows[next - 1].end = std::min(rows[next - 1].end, rows[next].begin);
  }
}

// A function that runs from RAM may lie in a section of data.
std::string_view DebugInfo::code_at(u32 address) const {
  for (const LoadedSection& section : image->sections()) {
    const u32 offset = address - section.address;
    if (offset >= section.size) continue;
    const Elf_Data* const data = elf_rawdata(elf_getscn(image->handle(), section.index), nullptr);
    if (data == nullptr || data->d_buf == nullptr || offset >= data->d_size) continue;
    return std::string_view(static_cast<const char*>(data->d_buf), data->d_size).substr(offset);
  }
  return {};
}

}  // namespace pqvp
