#include <fmt/format.h>

#include "models/common/errors.hpp"
#include "vp/config/memory_map.hpp"
#include "vp/tools/tool.hpp"

namespace pqvp {
namespace {

u32 signature_bound(const Firmware& image, std::string_view symbol) {
  if (const std::optional<u32> address = image.symbol_address(symbol)) return *address;
  throw InputError(
      fmt::format("--signature: {} has no symbol {}; put that label beside the results, and "
                  "give an ELF file that is not stripped",
                  image.name(), symbol));
}

AddressRange signature_range(const Firmware& image, const PlatformConfig& config) {
  const u32 begin = signature_bound(image, "begin_signature");
  const u32 end = signature_bound(image, "end_signature");
  const auto refuse = [&](std::string_view why) {
    throw InputError(
        fmt::format("--signature: begin_signature is {:#010x} and end_signature is {:#010x}, {}",
                    begin, end, why));
  };
  if (end < begin) refuse("which comes before it; put the two in one section, in that order");
  if ((end - begin) % 4 != 0) refuse("which is not whole words; put .balign 4 before each");
  // The map is in the order of its addresses, and the range may run on into a memory that adjoins.
  u64 next = begin;
  for (const AddressWindow& window : memory_map(config)) {
    if (next < end && window.is_memory && window.range.contains(static_cast<u32>(next), 1))
      next = u64{window.range.base} + window.range.size;
  }
  if (next < end) {
    refuse(fmt::format("but no memory has {:#010x}. The memory map is\n{}", next,
                       describe_memory_map(config)));
  }
  return {begin, end - begin};
}

// The results of a RISC-V architecture test, as RISCOF reads them.
class Signature final : public Tool {
 public:
  Signature(const ToolContext& context, const std::string& path)
      : memory_(context.platform.memory()),
        range_(signature_range(context.image, context.config)),
        file_(context.files.add_output("--signature", path)) {}

  // It is written however the run ended, so that no older file passes for it.
  void finish(Ending& /*ending*/) override {
    try {
      for (u32 offset = 0; offset < range_.size && !file_.has_failed(); offset += 4) {
        const u32 address = range_.base + offset;
        if (const std::optional<u32> word = memory_.load<u32>(address)) {
          file_.append(fmt::format("{:08x}\n", *word));
        } else {
          file_.fail(fmt::format("the word at {:#010x} cannot be read now", address));
        }
      }
    } catch (const Mismatch& mismatch) {  // RTL without STATE is read through its ports.
      file_.fail(mismatch.what());
    }
  }

 private:
  GuestMemory& memory_;
  AddressRange range_;
  OutputFile& file_;
};

}  // namespace

std::unique_ptr<Tool> make_signature(const ToolContext& context) {
  if (!context.options.signature) return nullptr;
  return std::make_unique<Signature>(context, *context.options.signature);
}

}  // namespace pqvp
