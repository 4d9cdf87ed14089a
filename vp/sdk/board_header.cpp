#include <fmt/format.h>

#include "vp/sdk/platform_view.hpp"
#include "vp/sdk/sdk_files.hpp"
#include "vp/text/text.hpp"

namespace pqvp {
namespace {

std::string macro_stem(const std::string& name) { return "PQVP_" + upper_case(name); }

std::string define_range(const std::string& name, AddressRange range) {
  return fmt::format("\n#define {0}_BASE {1:#010x}\n#define {0}_SIZE {2:#x}\n", macro_stem(name),
                     range.base, range.size);
}

std::string define_device(const std::string& name, const DeviceConfig& device,
                          const PlatformConfig& config) {
  const Settings& values = config.section(device.name).values;
  // For a block with a memory, the size of that is more use than the size of all its addresses.
  const AddressRange range = memory_in(device, config).value_or(device.range);
  std::string text = define_range(name, range);
  if (values.contains("interrupt")) {
    text += fmt::format("#define {} {}\n", interrupt_macro(name), device.interrupt);
  }
  if (values.contains("frequency")) {
    text +=
        fmt::format("#define {}_TICKS_PER_SECOND {}\n", macro_stem(name), values.at("frequency"));
  }
  return text;
}

}  // namespace

std::string interrupt_macro(const std::string& instance) {
  // <pqvp/trap.h> has these three names for the core's own interrupts.
  const std::string lower = lower_case(instance);
  const bool is_taken = lower == "timer" || lower == "software" || lower == "external";
  return macro_stem(instance) + (is_taken ? "_SOURCE" : "_INTERRUPT");
}

std::string format_board_header(const PlatformConfig& config) {
  std::string text = fmt::format(R"(// Written by `pqvp sdk`. Change the platform, not this file.
//
// An interrupt is a source at the PLIC, or 0 if it reaches none.
#pragma once

#define PQVP_PLATFORM 1
#define PQVP_CORE_ISA "{}"
#define PQVP_CORE_CLOCK_HZ {}
)",
                                 isa_of(config), config.value("core", "clock"));
  if (config.value("core", "csrs") == 0) text += "#define PQVP_CORE_LACKS_CSRS 1\n";
  if (config.value("core", "misaligned") == 0) text += "#define PQVP_CORE_LACKS_MISALIGNED 1\n";
  const std::vector<MemoryConfig> memories = memories_of(config);
  for (const MemoryConfig& memory : memories) text += define_range(memory.name, memory.range);
  if (memories[0].name != kRamName) text += define_range(std::string(kRamName), memories[0].range);
  for (const DeviceConfig& device : devices_of(config)) {
    for (const std::string& name : names_of(device, config)) {
      text += define_device(name, device, config);
    }
  }
  return text;
}

}  // namespace pqvp
