#include <fmt/format.h>

#include <algorithm>

#include "vp/sdk/platform_view.hpp"
#include "vp/sdk/sdk_files.hpp"

namespace pqvp {
namespace {

// The symbols that begin with __ are those of picolibc's own script, so that its start-up code can
// use this one too.
constexpr char kScript[] = R"(/* Written by `pqvp sdk`. Change the platform, not this file.

   The heap grows up from the variables, and the stack down from the end of RAM. With --defsym,
   pqvp_stack_size sets how much the heap leaves to the stack, and pqvp_ram_size uses less RAM. */

OUTPUT_ARCH(riscv)
ENTRY(_start)

MEMORY
{{
{regions}}}

PHDRS
{{
  entry PT_LOAD;
{segments}  text PT_LOAD;
  data PT_LOAD;
  bss PT_LOAD;
  tls PT_TLS;
}}

SECTIONS
{{
  .entry {reset:#010x} : {{ KEEP(*(.entry .text.init.enter)) }} > "{entry}" :entry
{sections}
  .pqvp.misplaced : {{ *(.text.pqvp.* .rodata.pqvp.* .data.pqvp.* .bss.pqvp.*) }} > "{code}" :text
  ASSERT(SIZEOF(.pqvp.misplaced) == 0,
    "Something is placed in a memory that the platform lacks, or a variable in a read-only one")

  .text : {{ *(.text .text.*) }} > "{code}" :text
  .rodata : ALIGN(4) {{
    /* For start-up: where each piece of initialised memory starts, ends and comes from. */
    pqvp_copies_start = .;
{copies}    pqvp_copies_end = .;
    /* And where each piece that it clears starts and ends. */
    pqvp_zeros_start = .;
{zeros}    LONG(__bss_start) LONG(__bss_start + __bss_size)
    pqvp_zeros_end = .;
    *(.rodata .rodata.* .srodata .srodata.*)
  }} > "{code}" :text

  .init_array : ALIGN(4) {{
    __preinit_array_start = .;
    KEEP(*(.preinit_array))
    __preinit_array_end = .;
    __init_array_start = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*) .init_array))
    __init_array_end = .;
  }} > "{code}" :text
  __bothinit_array_start = __preinit_array_start;
  __bothinit_array_end = __init_array_end;
  .fini_array : ALIGN(4) {{
    __fini_array_start = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.fini_array.*) .fini_array))
    KEEP(*(.fini_array_onexit))
    __fini_array_end = .;
  }} > "{code}" :text

  /* Start-up copies .data, any sections that this script does not name, and .tdata as one piece.
     The linker aligns each in the copy too, so the copy lies a multiple of 256 bytes away. */
  pqvp_code_end = .;
  .data : AT({data_source}) ALIGN(4) {{
    . = ALIGN(4);
    *(.data .data.*)
    __global_pointer$ = . + 0x800;
    *(.sdata .sdata.*)
  }} > "{ram}" :data

  /* There is one thread, so it uses the thread-local template (errno, for one) in place. */
  .tdata : {{ KEEP(*(.tdata.pqvp)) *(.tdata .tdata.*) }} > "{ram}" :data :tls
  pqvp_data_end = .;
  .tbss : ALIGN(4) {{ *(.tbss .tbss.* .tcommon) }} > "{ram}" :data :tls
  pqvp_tls_start = SIZEOF(.tdata) > 0 ? ADDR(.tdata) : ADDR(.tbss);

  /* The linker gives .tbss no addresses of its own, so .bss begins with room for it. */
  .bss (SIZEOF(.tbss) > 0 ? ADDR(.tbss) : ALIGN(4)) (NOLOAD) : {{
    . += SIZEOF(.tbss);
    *(.sbss .sbss.* .bss .bss.* COMMON)
    . = ALIGN(4);
  }} > "{ram}" AT> "{ram}" :bss
  .noinit (NOLOAD) : {{ *(.noinit .noinit.*) }} > "{ram}" AT> "{ram}" :NONE

  __data_start = ADDR(.data);
  __data_source = LOADADDR(.data);
  __data_size = pqvp_data_end - __data_start;
  ASSERT(SIZEOF(.tdata) == 0 || LOADADDR(.tdata) - __data_source == ADDR(.tdata) - __data_start,
    "Only variables in .data and .bss can be aligned to more than 256 bytes")
  ASSERT(__data_source + __data_size - ORIGIN("{code}") <= LENGTH("{code}"),
    "The program and the initial values of its variables do not fit in {code}")
  __tls_base = pqvp_tls_start;
  __bss_start = ADDR(.bss);
  __bss_size = SIZEOF(.bss);

  __stack = (ORIGIN("{ram}") + MIN(DEFINED(pqvp_ram_size) ? pqvp_ram_size : {ram_size:#x}, {ram_size:#x})) & ~15;
  __heap_start = ALIGN(16);
  __heap_end = __stack - (DEFINED(pqvp_stack_size) ? pqvp_stack_size : {stack_size:#x});
  ASSERT(__heap_start <= __heap_end && __heap_end <= __stack,
    "The variables and the stack (STACK_SIZE, by default {stack_size} bytes) do not fit in {ram}")

  /DISCARD/ : {{ *(.eh_frame .eh_frame_hdr) }}
}}
)";

constexpr char kCopyOfData[] = "pqvp_code_end + ((ADDR(.data) - pqvp_code_end) & 255)";

// A memory, or the memory of a block.
struct LinkRegion {
  std::vector<std::string> names;  // Sections can use any of them, and the script uses the first.
  AddressRange range;
  bool writable = true;

  const std::string& name() const { return names.front(); }
};

// The parts of the script that have something for each memory.
struct ScriptParts {
  std::string regions;
  std::string segments;
  std::string sections;
  std::string copies;
  std::string zeros;
};

// The main memory comes first.
std::vector<LinkRegion> link_regions_of(const PlatformConfig& config) {
  std::vector<LinkRegion> regions;
  for (const MemoryConfig& memory : memories_of(config)) {
    regions.push_back({{memory.name}, memory.range, memory.writable});
  }
  if (regions[0].name() != kRamName) regions[0].names.emplace_back(kRamName);
  for (const DeviceConfig& device : devices_of(config)) {
    if (const auto range = memory_in(device, config)) {
      regions.push_back({names_of(device, config), *range});
    }
  }
  return regions;
}

LinkRegion& region_for_code(std::vector<LinkRegion>& regions, u64 reset) {
  const auto found = std::ranges::find_if(regions, [reset](const LinkRegion& region) {
    return reset == kUnset ? !region.writable : region.range.contains(static_cast<u32>(reset), 1);
  });
  return found == regions.end() ? regions.front() : *found;
}

std::string declare_region(std::string_view name, AddressRange range) {
  return fmt::format("  \"{}\" : ORIGIN = {:#010x}, LENGTH = {:#x}\n", name, range.base,
                     range.size);
}

// The input sections that <pqvp/memory.h> makes for a memory, such as .data.pqvp.sram.
std::string inputs_for(const LinkRegion& region, std::initializer_list<std::string_view> kinds,
                       std::string_view suffix = "") {
  std::string patterns;
  for (const std::string_view kind : kinds) {
    for (const std::string& name : region.names) {
      patterns += fmt::format("{}.{}.pqvp.{}{}", patterns.empty() ? "" : " ", kind, name, suffix);
    }
  }
  return patterns;
}

void add_region(ScriptParts& parts, const LinkRegion& region, const LinkRegion& code) {
  const std::string& name = region.name();
  parts.regions += declare_region(name, region.range);
  // Code may share a writable memory with data, but the linker warns of a segment that says so.
  parts.segments += fmt::format("  in_{} PT_LOAD{};\n", name, region.writable ? " FLAGS(6)" : "");
  if (!region.writable) {
    parts.sections += fmt::format("\n  .pqvp.{0} : {{ *({1}) }} > \"{0}\" :in_{0}\n", name,
                                  inputs_for(region, {"text", "rodata"}));
    return;
  }
  parts.sections +=
      fmt::format(R"(
  .pqvp.{0}.data : ALIGN(4) {{ *({2}) }} > "{0}" AT> "{1}" :in_{0}
  .pqvp.{0}.zeroed (NOLOAD) : ALIGN(4) {{ *({3}) }} > "{0}" AT> "{0}" :NONE
  .pqvp.{0}.noinit (NOLOAD) : ALIGN(4) {{ *({4}) }} > "{0}" AT> "{0}" :NONE
)",
                  name, code.name(), inputs_for(region, {"text", "rodata", "data"}),
                  inputs_for(region, {"bss"}, ".zeroed"), inputs_for(region, {"bss"}));
  static constexpr char kBounds[] =
      "    LONG(ADDR(.pqvp.{0}.{1})) LONG(ADDR(.pqvp.{0}.{1}) + SIZEOF(.pqvp.{0}.{1}))";
  parts.zeros += fmt::format(kBounds, name, "zeroed") + "\n";
  if (&region == &code) return;
  parts.copies +=
      fmt::format(kBounds, name, "data") + fmt::format(" LONG(LOADADDR(.pqvp.{}.data))\n", name);
}

}  // namespace

std::string format_linker_script(const PlatformConfig& config) {
  std::vector<LinkRegion> regions = link_regions_of(config);
  const LinkRegion& ram = regions.front();
  const u64 setting = config.value("core", "reset");
  LinkRegion& code = region_for_code(regions, setting);
  const u32 reset = setting == kUnset ? code.range.base : static_cast<u32>(setting);

  // The program takes the larger side of the reset address.
  ScriptParts parts;
  std::string entry = code.name();
  if (const u32 below = reset - code.range.base; below > code.range.size / 2) {
    entry += ".reset";
    parts.regions = declare_region(entry, {reset, code.range.size - below});
    code.range.size = below;
  }
  for (const LinkRegion& region : regions) add_region(parts, region, code);
  if (&ram != &code)
    parts.copies += "    LONG(__data_start) LONG(pqvp_data_end) LONG(__data_source)\n";

  using fmt::arg;
  return fmt::format(kScript, arg("regions", parts.regions), arg("segments", parts.segments),
                     arg("sections", parts.sections), arg("copies", parts.copies),
                     arg("zeros", parts.zeros), arg("reset", reset), arg("entry", entry),
                     arg("code", code.name()), arg("ram", ram.name()),
                     arg("data_source", &ram == &code ? "ADDR(.data)" : kCopyOfData),
                     // The top of the stack must be an address, which 2^32 is not.
                     arg("ram_size", std::min(ram.range.size, ~ram.range.base)),
                     arg("stack_size", std::clamp(ram.range.size / 32, 512U, 4U << 20)));
}

}  // namespace pqvp
