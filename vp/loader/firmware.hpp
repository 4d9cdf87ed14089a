#pragma once

#include "vp/loader/elf_image.hpp"
#include "vp/loader/image_file.hpp"

namespace pqvp {

// All the images of a run: the main one, and then those of --load. Look-ups try them in that order.
class Firmware {
 public:
  static constexpr std::size_t kMaxImages = 64;
  static constexpr u64 kMaxLoadedBytes = u64{1} << 30;

  // Throws InputError if a file is bad, or if two of them have bytes for one address.
  explicit Firmware(const std::vector<ImageFile>& files);

  const std::vector<std::unique_ptr<Image>>& images() const { return images_; }
  const std::vector<const ElfImage*>& elf_images() const { return elf_images_; }
  const Image& main() const { return *images_.front(); }
  const std::string& name() const { return main().name(); }
  u32 entry() const { return main().entry(); }
  const std::vector<Segment>& segments() const { return segments_; }
  // The .bss and .sbss of each ELF file. Other sections without bytes, such as .noinit, are not.
  std::vector<AddressRange> zeroed_ranges() const;
  // What deserves a warning.
  const std::vector<std::string>& remarks() const { return remarks_; }

  std::optional<u32> symbol_address(std::string_view symbol) const;
  const LoadedSection* section(std::string_view section_name) const;
  // The ELF file that has code at an address, or null.
  const ElfImage* code_at(u32 address) const;
  // The image that loads a byte at an address, or null.
  const Image* image_at(u32 address) const;
  // The function, or failing that the label, that an address lies in. If an earlier image has a
  // symbol of the same name, the name says whose it is: "main [app.elf]".
  std::optional<Function> symbol_at(u32 address) const;
  std::optional<std::string> function_at(u32 address) const;
  // The addresses of the symbols that have a size, as a compiler's functions do.
  std::set<u32> function_starts() const;

 private:
  void add(const ImageFile& file);
  void refuse_overlaps() const;
  void check_bss_of(const ElfImage& elf);

  std::vector<std::unique_ptr<Image>> images_;
  std::vector<const ElfImage*> elf_images_;
  std::vector<Segment> segments_;
  std::vector<std::string> remarks_;
  u64 loaded_bytes_ = 0;
};

}  // namespace pqvp
