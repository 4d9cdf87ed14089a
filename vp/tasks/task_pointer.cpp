#include "vp/tasks/task_pointer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "models/common/errors.hpp"
#include "vp/config/memory_map.hpp"
#include "vp/text/text.hpp"

namespace pqvp {
namespace {

constexpr std::string_view kFreeRtosPointer = "pxCurrentTCB";
constexpr u32 kPointerBytes = 4;

const ElfImage::Symbol* find_symbol(const Firmware& image, const auto& matches) {
  for (const ElfImage* elf : image.elf_images()) {
    const auto found = std::ranges::find_if(elf->symbols(), matches);
    if (found != elf->symbols().end()) return &*found;
  }
  return nullptr;
}

std::optional<u32> number_in(std::string_view text) {
  const bool is_hex = text.starts_with("0x");
  if (is_hex) text.remove_prefix(2);
  u32 value = 0;
  const char* const last = std::to_address(text.end());
  const auto [end, error] =
      std::from_chars(std::to_address(text.begin()), last, value, is_hex ? 16 : 10);
  return error == std::errc() && end == last ? std::optional(value) : std::nullopt;
}

[[noreturn]] void refuse_option(std::string_view option, std::string_view why) {
  throw InputError(fmt::format("--tasks {}: {}", printable(option), why));
}

[[noreturn]] void refuse_unknown(std::string_view option, std::string_view name,
                                 const Firmware& image) {
  std::vector<std::string> variables;
  for (const ElfImage* elf : image.elf_images()) {
    for (const ElfImage::Symbol& symbol : elf->symbols()) {
      if (symbol.size == kPointerBytes) variables.push_back(printable(symbol.name));
    }
  }
  constexpr std::string_view kAdvice =
      "name the variable that points to the running task, or give its address";
  refuse_option(option, fmt::format("{} has no such symbol; {}", image.name(),
                                    variables.empty() ? std::string(kAdvice)
                                                      : suggest(name, variables, kAdvice)));
}

AddressRange place_of(std::string_view option, const Firmware& image) {
  if (const std::optional<u32> address = number_in(option)) return {*address, kPointerBytes};
  const std::size_t plus = option.find('+');
  const std::string_view name = option.substr(0, plus);
  const ElfImage::Symbol* const symbol = symbol_named(image, name);
  if (symbol == nullptr) refuse_unknown(option, name, image);
  if (symbol->size != 0 && symbol->size != kPointerBytes &&
      image.code_at(symbol->address) != nullptr) {
    refuse_option(option, "that is a function; name the variable that points to the running task");
  }
  if (plus == std::string_view::npos) {
    if (symbol->size <= kPointerBytes) {
      return {symbol->address, symbol->size != 0 ? symbol->size : kPointerBytes};
    }
    refuse_option(
        option,
        fmt::format("it has {} bytes, and so is no pointer; name one inside it as {}+OFFSET",
                    with_commas(symbol->size), printable(name)));
  }
  const std::optional<u32> offset = number_in(option.substr(plus + 1));
  if (!offset) refuse_option(option, "the offset must be a number of bytes, such as 8 or 0x10");
  if (symbol->size != 0 && u64{*offset} + kPointerBytes > symbol->size) {
    refuse_option(option, fmt::format("{} has only {} bytes; give a smaller offset",
                                      printable(name), with_commas(symbol->size)));
  }
  return {symbol->address + *offset, kPointerBytes};
}

}  // namespace

const ElfImage::Symbol* symbol_named(const Firmware& image, std::string_view name) {
  if (!image.symbol_address(name)) return nullptr;
  return find_symbol(image, [name](const ElfImage::Symbol& symbol) { return symbol.name == name; });
}

const ElfImage::Symbol* object_at(const Firmware& image, u32 address) {
  return find_symbol(image, [address](const ElfImage::Symbol& symbol) {
    return address - symbol.address < symbol.size;
  });
}

std::optional<TaskPointer> find_task_pointer(const std::optional<std::string>& option,
                                             const Firmware& image) {
  const ElfImage::Symbol* const known = symbol_named(image, kFreeRtosPointer);
  if (!option && known == nullptr) return std::nullopt;
  TaskPointer pointer{
      .name = option ? printable(*option) : std::string(kFreeRtosPointer),
      .place = option ? place_of(*option, image) : AddressRange{known->address, kPointerBytes},
      .is_named_by_user = option.has_value()};
  // Other kernels have borrowed the variable's name, but not the rest.
  pointer.is_freertos = known != nullptr && known->address == pointer.place.base &&
                        image.symbol_address("vTaskSwitchContext") &&
                        image.symbol_address("xPortStartFirstTask");
  return pointer;
}

void require_memory_for(const TaskPointer& pointer, const PlatformConfig& config) {
  const auto holds_it = [&pointer](const MemoryConfig& memory) {
    return memory.writable && memory.range.contains(pointer.place.base, pointer.place.size);
  };
  if (!pointer.is_named_by_user || std::ranges::any_of(memories_of(config), holds_it)) return;
  refuse_option(
      pointer.name,
      fmt::format(
          "{:#010x} is in no writable memory; name the variable that points to the running task",
          pointer.place.base));
}

}  // namespace pqvp
