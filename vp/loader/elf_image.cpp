#include "vp/loader/elf_image.hpp"

#include <cxxabi.h>
#include <fmt/format.h>
#include <gelf.h>

#include <algorithm>
#include <cstdlib>

#include "vp/text/text.hpp"

namespace pqvp {
namespace {

constexpr u32 kRiscvAttributes = 0x70000003;  // The section that holds the -march string.
constexpr std::string_view kRebuild = "build it with -march=rv32imac -mabi=ilp32";

std::string machine_name(unsigned machine) {
  switch (machine) {
    case EM_386: return "x86";
    case EM_X86_64: return "x86-64";
    case EM_ARM: return "Arm";
    case EM_AARCH64: return "AArch64";
    default: return fmt::format("machine {}", machine);
  }
}

}  // namespace

std::string readable_name(std::string_view symbol) {
  // The demangler also reads types, and would call a C function named `f` "float".
  const std::unique_ptr<char, void (*)(void*)> demangled(
      symbol.starts_with("_Z")
          ? abi::__cxa_demangle(std::string(symbol).c_str(), nullptr, nullptr, nullptr)
          : nullptr,
      std::free);
  return printable(demangled ? demangled.get() : symbol);
}

bool ElfImage::recognises(std::string_view bytes) { return bytes.starts_with(ELFMAG); }

ElfImage::ElfImage(std::string bytes, std::string_view name)
    : Image(std::move(bytes), name), elf_(nullptr, elf_end) {
  elf_version(EV_CURRENT);
  elf_.reset(elf_memory(bytes_.data(), bytes_.size()));
  check_header();
  read_sections();
  read_segments();
}

void ElfImage::check_header() {
  GElf_Ehdr header;
  if (gelf_getehdr(elf_.get(), &header) == nullptr) {
    refuse("truncated or damaged in its ELF header; build or copy it again");
  }
  if (header.e_machine != EM_RISCV) {
    refuse(fmt::format("built for {}, not RISC-V; use riscv64-unknown-elf-gcc and {}",
                       machine_name(header.e_machine), kRebuild));
  }
  if (header.e_ident[EI_CLASS] != ELFCLASS32) {
    refuse(fmt::format("a 64-bit ELF file, but the core is RV32; {}", kRebuild));
  }
  if (header.e_ident[EI_DATA] != ELFDATA2LSB) refuse("big-endian, but the core is little-endian");
  if ((header.e_flags & EF_RISCV_FLOAT_ABI) != 0) {
    refuse(fmt::format("uses a hardware float ABI, but the core has no FPU; {}", kRebuild));
  }
  if (header.e_type != ET_EXEC) refuse("not an executable; link it first, and without -pie");

  const u64 end = std::max(header.e_phoff + u64{header.e_phnum} * header.e_phentsize,
                           header.e_shoff + u64{header.e_shnum} * header.e_shentsize);
  if (end > bytes_.size()) {
    refuse(fmt::format("truncated: it has {} of {} bytes; build or copy it again", bytes_.size(),
                       end));
  }
  entry_ = static_cast<u32>(header.e_entry);
}

void ElfImage::read_sections() {
  const auto string_at = [this](std::size_t table, std::size_t offset) -> std::string_view {
    const char* text = elf_strptr(elf_.get(), table, offset);
    return text == nullptr ? "" : text;
  };
  std::size_t names = 0;
  elf_getshdrstrndx(elf_.get(), &names);
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf_.get(), section)) != nullptr;) {
    GElf_Shdr header;
    if (gelf_getshdr(section, &header) == nullptr) continue;
    if ((header.sh_flags & SHF_ALLOC) != 0 && header.sh_size != 0) {
      sections_.push_back(
          {elf_ndxscn(section), string_at(names, header.sh_name), static_cast<u32>(header.sh_addr),
           static_cast<u32>(header.sh_size), static_cast<u32>(header.sh_offset),
           (header.sh_flags & SHF_EXECINSTR) != 0, (header.sh_flags & SHF_WRITE) != 0});
    }
    if (header.sh_type == kRiscvAttributes && header.sh_offset < bytes_.size()) {
      const auto attributes = std::string_view(bytes_).substr(header.sh_offset, header.sh_size);
      const auto isa = attributes.substr(std::min(attributes.find("rv32"), attributes.size()));
      architecture_ = isa.substr(0, isa.find('\0'));
    }
    if (header.sh_type != SHT_SYMTAB) continue;
    Elf_Data* table = elf_getdata(section, nullptr);
    GElf_Sym symbol;
    for (int i = 0; gelf_getsym(table, i, &symbol) != nullptr; ++i) {
      const std::string_view text = string_at(header.sh_link, symbol.st_name);
      // The assembler makes these up, and LLVM's linker keeps both kinds.
      const bool is_made_up = text.starts_with('$') || text.starts_with(".L");
      if (text.empty() || is_made_up || symbol.st_shndx == SHN_UNDEF) continue;
      symbols_.push_back({text, static_cast<u32>(symbol.st_value), static_cast<u32>(symbol.st_size),
                          symbol.st_shndx});
      addresses_.try_emplace(text, symbols_.back().address);
    }
  }
}

void ElfImage::read_segments() {
  std::size_t count = 0;
  elf_getphdrnum(elf_.get(), &count);
  for (std::size_t index = 0; index < count; ++index) {
    GElf_Phdr header;
    if (gelf_getphdr(elf_.get(), static_cast<int>(index), &header) == nullptr) {
      refuse(fmt::format("the header of segment {} is damaged; build or copy it again", index));
    }
    if (header.p_type != PT_LOAD) continue;
    if (header.p_filesz != 0 && header.p_offset + header.p_filesz > bytes_.size()) {
      refuse(fmt::format("truncated in segment {}; build or copy it again", index));
    }
    // Start-up code copies and clears a segment that runs elsewhere than it loads.
    const u64 size = header.p_paddr == header.p_vaddr ? std::max(header.p_memsz, header.p_filesz)
                                                      : header.p_filesz;
    // With -Ttext, the linker puts the file's own headers just below the code.
    u64 skipped = 0;
    if (header.p_offset == 0 && header.p_filesz != 0 && !sections_.empty()) {
      skipped =
          std::min<u64>(std::ranges::min(sections_, {}, &LoadedSection::file_offset).file_offset,
                        header.p_filesz);
    }
    if (size == skipped) continue;
    Segment segment{fmt::format("segment {}", index), static_cast<u32>(header.p_paddr + skipped),
                    size - skipped};
    if (header.p_filesz != 0) {
      segment.bytes =
          std::string_view(bytes_).substr(header.p_offset + skipped, header.p_filesz - skipped);
    }
    segments_.push_back(segment);
  }
  if (segments_.empty()) refuse("it has no segment to load; check the linker script");
}

std::optional<u32> ElfImage::symbol_address(std::string_view symbol) const {
  const auto found = addresses_.find(symbol);
  return found == addresses_.end() ? std::nullopt : std::optional(found->second);
}

const LoadedSection* ElfImage::section(std::string_view section_name) const {
  const auto found = std::ranges::find(sections_, section_name, &LoadedSection::name);
  return found == sections_.end() ? nullptr : &*found;
}

std::set<u32> ElfImage::function_starts() const {
  std::set<u32> starts;
  for (const Symbol& symbol : symbols_) {
    if (symbol.size != 0) starts.insert(symbol.address);
  }
  return starts;
}

const LoadedSection* ElfImage::code_section_at(u32 address) const {
  const auto section = std::ranges::find_if(sections_, [address](const LoadedSection& candidate) {
    return candidate.holds_code && address - candidate.address < candidate.size;
  });
  return section == sections_.end() ? nullptr : &*section;
}

// A label reaches to the next one, and gives way to a symbol with a size. Among equals, the first
// in the table wins.
RangeMap<const ElfImage::Symbol*> ElfImage::map_symbols_of(const LoadedSection& section) const {
  std::map<u32, const Symbol*> labels;
  std::vector<const Symbol*> sized;
  for (const Symbol& symbol : symbols_) {
    if (symbol.section != section.index) continue;
    if (symbol.size == 0) labels.try_emplace(symbol.address, &symbol);
    if (symbol.size != 0) sized.push_back(&symbol);
  }
  RangeMap<const Symbol*> map;
  for (const auto& [address, label] : labels) map.assign(address, u64{1} << 32, label);
  std::ranges::reverse(sized);
  for (const Symbol* symbol : sized) {
    map.assign(symbol->address, u64{symbol->address} + symbol->size, symbol);
  }
  return map;
}

const ElfImage::Symbol* ElfImage::symbol_at(u32 address) const {
  const LoadedSection* const section = code_section_at(address);
  if (section == nullptr) return nullptr;
  const auto [entry, is_new] = symbol_maps_.try_emplace(section->index);
  if (is_new) entry->second = map_symbols_of(*section);
  return entry->second.at(address).value_or(nullptr);
}

}  // namespace pqvp
