#include "vp/tools/leaks/secret_map.hpp"

namespace pqvp::leaks {
namespace {

// What the images say about an address.
class Layout {
 public:
  explicit Layout(const Firmware& image) {
    for (const ElfImage* elf : image.elf_images()) {
      for (const ElfImage::Symbol& symbol : elf->symbols()) {
        if (symbol.size != 0) symbols_.try_emplace(symbol.address, &symbol);
      }
      for (const LoadedSection& section : elf->sections()) {
        if (section.name != ".stack" && section.name != ".heap") {
          sections_.push_back({section.address, section.size});
        }
      }
      const u32 start = elf->symbol_address("__heap_start").value_or(0);
      const u32 end = elf->symbol_address("__heap_end").value_or(0);
      if (start != 0 && start < end) heaps_.push_back({start, end - start});
    }
  }

  const ElfImage::Symbol* symbol_at(u32 address) const {
    const auto next = symbols_.upper_bound(address);
    if (next == symbols_.begin()) return nullptr;
    const ElfImage::Symbol* const symbol = std::prev(next)->second;
    return address - symbol->address < symbol->size ? symbol : nullptr;
  }
  std::string_view area_at(u32 address) const {
    const auto has_it = [address](AddressRange range) { return range.contains(address, 1); };
    if (std::ranges::any_of(heaps_, has_it)) return "heap";
    return std::ranges::any_of(sections_, has_it) ? "static" : "other";
  }

 private:
  std::map<u32, const ElfImage::Symbol*> symbols_;
  std::vector<AddressRange> sections_;
  std::vector<AddressRange> heaps_;
};

}  // namespace

void SecretMap::add(const ShadowMemory& shadow, const Writers& writers) {
  for (const u32 first : writers.pages()) {
    shadow.for_each_part({first, Writers::kPageBytes}, [&](const RamView& part) {
      if (!has_secret(part.bytes)) return;
      u8* const seen = &pages_[first][part.base - first];
      std::ranges::transform(part.bytes, std::span(seen, part.bytes.size()), seen, std::bit_or{});
    });
  }
}

void SecretMap::describe(const Firmware& image, const Stacks& stacks, WipedRegion& region) const {
  const Layout layout(image);
  std::vector<SecretRange>& ranges = region.secrets;
  const ElfImage::Symbol* last_symbol = nullptr;
  for (const auto& [first, page] : pages_) {
    for (u32 offset = 0; offset < page.size(); ++offset) {
      if (page[offset] == 0) continue;
      const u32 address = first + offset;
      const ElfImage::Symbol* const symbol = layout.symbol_at(address);
      const std::string_view area = stacks.contains(address) ? "stack" : layout.area_at(address);
      if (!ranges.empty() && symbol == last_symbol && area == ranges.back().area &&
          address - ranges.back().range.base == ranges.back().range.size) {
        ++ranges.back().range.size;
        continue;
      }
      region.is_truncated = ranges.size() == kMaxRanges;
      if (region.is_truncated) return;
      ranges.push_back({{address, 1}, area, symbol != nullptr ? readable_name(symbol->name) : ""});
      last_symbol = symbol;
    }
  }
}

}  // namespace pqvp::leaks
