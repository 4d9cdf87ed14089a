#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "vp/loader/image.hpp"
#include "vp/loader/range_map.hpp"

struct Elf;

namespace pqvp {

struct LoadedSection {
  std::size_t index;
  std::string_view name;
  u32 address;
  u32 size;
  u32 file_offset;
  bool holds_code;
  bool is_writable;
};

struct Function {
  std::string name;  // It is safe to print on a terminal.
  u32 address = 0;

  auto operator<=>(const Function&) const = default;
};

// Demangles a C++ symbol, and makes any symbol safe to print.
std::string readable_name(std::string_view symbol);

// An RV32 executable, checked and held in memory.
class ElfImage final : public Image {
 public:
  struct Symbol {
    std::string_view name;
    u32 address;
    u32 size;
    std::size_t section;
  };

  // Whether the bytes begin as an ELF file does.
  static bool recognises(std::string_view bytes);

  // Throws InputError if `bytes` is not one; `name` is for messages.
  ElfImage(std::string bytes, std::string_view name);

  // The ISA string that it was built for, or empty if it does not say.
  const std::string& architecture() const { return architecture_; }

  std::optional<u32> symbol_address(std::string_view symbol) const;
  const std::vector<LoadedSection>& sections() const { return sections_; }
  const std::vector<Symbol>& symbols() const { return symbols_; }
  const LoadedSection* section(std::string_view section_name) const;
  const LoadedSection* code_section_at(u32 address) const;
  // The function, or failing that the label, that an address lies in.
  const Symbol* symbol_at(u32 address) const;
  // The addresses of the symbols that have a size, as a compiler's functions do.
  std::set<u32> function_starts() const;
  Elf* handle() const { return elf_.get(); }

 private:
  void check_header();
  void read_sections();
  void read_segments();
  RangeMap<const Symbol*> map_symbols_of(const LoadedSection& section) const;

  std::unique_ptr<Elf, int (*)(Elf*)> elf_;
  std::string architecture_;
  std::vector<LoadedSection> sections_;
  std::vector<Symbol> symbols_;
  std::unordered_map<std::string_view, u32> addresses_;
  // One for each section, made when it is first needed. Most runs need none.
  mutable std::map<std::size_t, RangeMap<const Symbol*>> symbol_maps_;
};

}  // namespace pqvp
