#include "vp/loader/firmware.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "models/common/errors.hpp"

namespace pqvp {
namespace {

bool loads_within(const Image& image, AddressRange range) {
  return std::ranges::any_of(image.segments(), [range](const Segment& segment) {
    return !segment.bytes.empty() &&
           range.overlaps(segment.address, static_cast<u32>(segment.bytes.size()));
  });
}

}  // namespace

Firmware::Firmware(const std::vector<ImageFile>& files) {
  if (files.size() > kMaxImages) {
    throw InputError(fmt::format("--load: the limit is {} images; join some of them", kMaxImages));
  }
  for (const ImageFile& file : files) add(file);
  refuse_overlaps();
  for (const ElfImage* elf : elf_images_) check_bss_of(*elf);
}

void Firmware::add(const ImageFile& file) {
  const Image& image = *images_.emplace_back(file.read());
  if (const auto* elf = dynamic_cast<const ElfImage*>(&image)) elf_images_.push_back(elf);
  for (const Segment& segment : image.segments()) {
    segments_.push_back(segment);
    loaded_bytes_ += segment.bytes.size();
  }
  if (loaded_bytes_ > kMaxLoadedBytes) {
    throw InputError(fmt::format("{}: the limit for all images together is {} GiB", image.name(),
                                 kMaxLoadedBytes >> 30));
  }

  // A boot loader may want such a file as it is, but the core cannot run one.
  const std::string_view format = file.address ? format_of_image(segments_.back().bytes) : "";
  if (format.empty()) return;
  const std::string remark = fmt::format(
      "{} is {}, but with an address it is loaded as a raw binary; leave the address out",
      image.name(), format);
  if (&image == &main()) throw InputError(remark);
  remarks_.push_back(remark + " to load its contents");
}

// Only the bytes in the files count: a boot loader and its application may use the same RAM.
void Firmware::refuse_overlaps() const {
  struct Extent {
    u64 begin;
    u64 end;
    const Image* image;
  };
  std::vector<Extent> extents;
  for (const auto& image : images_) {
    for (const Segment& segment : image->segments()) {
      if (segment.bytes.empty()) continue;
      extents.push_back({segment.address, segment.address + segment.bytes.size(), image.get()});
    }
  }
  std::ranges::stable_sort(extents, {}, &Extent::begin);
  Extent furthest{};
  for (const Extent& extent : extents) {
    if (extent.begin < furthest.end && extent.image != furthest.image) {
      throw InputError(fmt::format("{} and {} overlap at {:#010x}-{:#010x}; move one of them",
                                   furthest.image->name(), extent.image->name(), extent.begin,
                                   std::min(extent.end, furthest.end) - 1));
    }
    if (extent.end > furthest.end) furthest = extent;
  }
}

void Firmware::check_bss_of(const ElfImage& elf) {
  const LoadedSection* const bss = elf.section(".bss");
  if (bss == nullptr) return;
  for (const auto& other : images_) {
    if (other.get() == &elf || !loads_within(*other, {bss->address, bss->size})) continue;
    remarks_.push_back(fmt::format("{} lies in the .bss of {}, whose start-up code may clear it",
                                   other->name(), elf.name()));
  }
}

std::vector<AddressRange> Firmware::zeroed_ranges() const {
  std::vector<AddressRange> ranges;
  for (const ElfImage* elf : elf_images()) {
    for (const std::string_view name : {".sbss", ".bss"}) {
      const LoadedSection* const found = elf->section(name);
      if (found != nullptr) ranges.push_back({found->address, found->size});
    }
  }
  return ranges;
}

std::optional<u32> Firmware::symbol_address(std::string_view symbol) const {
  for (const ElfImage* elf : elf_images_) {
    if (const std::optional<u32> address = elf->symbol_address(symbol)) return address;
  }
  return std::nullopt;
}

const LoadedSection* Firmware::section(std::string_view section_name) const {
  for (const ElfImage* elf : elf_images_) {
    if (const LoadedSection* found = elf->section(section_name)) return found;
  }
  return nullptr;
}

const ElfImage* Firmware::code_at(u32 address) const {
  const auto found = std::ranges::find_if(elf_images_, [address](const ElfImage* elf) {
    return elf->code_section_at(address) != nullptr;
  });
  return found == elf_images_.end() ? nullptr : *found;
}

const Image* Firmware::image_at(u32 address) const {
  const auto found = std::ranges::find_if(
      images_, [address](const auto& image) { return loads_within(*image, {address, 1}); });
  return found == images_.end() ? nullptr : found->get();
}

std::optional<Function> Firmware::symbol_at(u32 address) const {
  const ElfImage* const owner = code_at(address);
  const ElfImage::Symbol* const symbol = owner != nullptr ? owner->symbol_at(address) : nullptr;
  if (symbol == nullptr) return std::nullopt;
  Function function{readable_name(symbol->name), symbol->address};
  const auto has_it = [symbol](const ElfImage* elf) {
    return elf->symbol_address(symbol->name).has_value();
  };
  if (std::any_of(elf_images_.begin(), std::ranges::find(elf_images_, owner), has_it)) {
    function.name += fmt::format(" [{}]", std::filesystem::path(owner->name()).filename().string());
  }
  return function;
}

std::optional<std::string> Firmware::function_at(u32 address) const {
  const std::optional<Function> function = symbol_at(address);
  return function ? std::optional(function->name) : std::nullopt;
}

std::set<u32> Firmware::function_starts() const {
  std::set<u32> starts;
  for (const ElfImage* elf : elf_images_) starts.merge(elf->function_starts());
  return starts;
}

}  // namespace pqvp
