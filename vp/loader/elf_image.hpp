#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "models/common/types.hpp"

struct Elf;

namespace pqvp {

struct Segment {
  std::size_t index = 0;  // Its place among the program headers.
  u32 address = 0;        // The physical address.
  u64 size = 0;           // The size in memory. What lies past `bytes` is zero.
  std::string_view bytes;
};

struct LoadedSection {
  std::size_t index;
  std::string_view name;
  u32 address;
  u32 size;
  u32 file_offset;
  bool holds_code;
};

struct Function {
  std::string name;  // It is safe to print on a terminal.
  u32 address = 0;

  auto operator<=>(const Function&) const = default;
};

// Demangles a C++ symbol, and makes any symbol safe to print.
std::string readable_name(std::string_view symbol);

// An RV32 executable, checked and held in memory.
class ElfImage {
 public:
  static constexpr u64 kMaxFileBytes = u64{256} << 20;

  // Throws InputError if `bytes` is not one; `name` is for messages.
  ElfImage(std::string bytes, std::string_view name);
  ElfImage(const ElfImage&) = delete;
  ElfImage& operator=(const ElfImage&) = delete;

  const std::string& name() const { return name_; }
  u32 entry() const { return entry_; }
  const std::vector<Segment>& segments() const { return segments_; }
  std::string sha256() const;
  // The ISA string that it was built for, or empty if it does not say.
  const std::string& architecture() const { return architecture_; }

  std::optional<u32> symbol_address(std::string_view symbol) const;
  const LoadedSection* section(std::string_view section_name) const;
  // The function, or failing that the label, that an address lies in.
  std::optional<Function> symbol_at(u32 address) const;
  std::optional<std::string> function_at(u32 address) const;
  // The addresses of the symbols that have a size, as a compiler's functions do.
  std::set<u32> function_starts() const;
  Elf* handle() const { return elf_.get(); }

 private:
  struct Symbol {
    std::string_view name;
    u32 address;
    u32 size;
    std::size_t section;
  };

  [[noreturn]] void refuse(std::string_view why) const;
  void check_header();
  void read_sections();
  void read_segments();

  std::string bytes_;
  std::string name_;
  std::unique_ptr<Elf, int (*)(Elf*)> elf_;
  u32 entry_ = 0;
  std::string architecture_;
  std::vector<Segment> segments_;
  std::vector<LoadedSection> sections_;
  std::vector<Symbol> symbols_;
};

}  // namespace pqvp
