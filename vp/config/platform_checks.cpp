#include "vp/config/platform_checks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "models/common/errors.hpp"
#include "vp/config/memory_map.hpp"
#include "vp/config/rtl_options.hpp"
#include "vp/config/users_blocks.hpp"

namespace pqvp {
namespace {

constexpr u64 kAddressSpace = u64{1} << 32;
constexpr u32 kAlignment = 16;
constexpr u64 kMaxMemoryGiB = 2;

// Blames whichever of these keys was set last, or else the place that enabled an instance.
[[noreturn]] void refuse_settings(const std::vector<const Section*>& sections,
                                  const std::vector<std::string_view>& keys,
                                  const std::string& why) {
  Origin blamed;
  for (const Section* section : sections) {
    for (const auto& [key, origin] : section->origins) {
      const bool matters = key == "enabled" || std::ranges::find(keys, key) != keys.end();
      if (matters && origin.order > blamed.order) blamed = origin;
    }
  }
  throw InputError(fmt::format("{}: {}", blamed.place, why));
}

std::string name_and_range(const Section& section) {
  const auto [base, size] = addresses_of(section);
  return fmt::format("{} ({:#010x}-{:#010x})", section.name, base, u64{base} + size - 1);
}

void check_memories(const PlatformConfig& config) {
  const std::vector<const Section*> memories = config.instances_of(kMemoryType);
  if (memories.empty()) {
    refuse_settings({&config.section(kRamName)}, {},
                    "the platform has no memory; enable ram, or add another memory");
  }
  u64 total = 0;
  for (const Section* memory : memories) {
    for (const char* const key : {"address", "size"}) {
      if (memory->values.at(key) != kUnset) continue;
      refuse_settings({memory}, {},
                      fmt::format("the memory {0} has no {1}; set {0}.{1}", memory->name, key));
    }
    total += memory->values.at("size");
    if (total <= kMaxMemoryGiB << 30) continue;
    refuse_settings({memory}, {"size"},
                    fmt::format("with {}, the memories total over {} GiB; make one smaller",
                                memory->name, kMaxMemoryGiB));
  }
}

void check_users_block(const Section& block) {
  const auto require = [&](bool is_set, std::string_view what, std::string_view key) {
    if (is_set) return;
    refuse_settings({&block}, {},
                    fmt::format("{0} has no {1}; set {0}.{2}", block.name, what, key));
  };
  const bool has_model = !block.words("model").empty();
  // With a model, any other key may be one of its settings.
  if (!has_model && !block.model_settings.empty()) {
    const std::string& key = block.model_settings.begin()->first;
    block.refuse_key(key, block.origins.at(key).place);
  }
  require(has_model || !block.words("rtl").empty(), "RTL and no model", "rtl");
  if (block.type->name == kPeripheralType) {
    require(block.values.at("address") != kUnset, "address", "address");
  } else {
    require(!opcodes_of(block).empty(), "opcodes", "opcodes, as in opcodes = [0x2b]");
  }
}

void check_opcodes(const Section& first, const Section& second) {
  for (const Opcode& one : opcodes_of(first)) {
    for (const Opcode& other : opcodes_of(second)) {
      if (!one.overlaps(other)) continue;
      refuse_settings(
          {&first, &second}, {"opcodes", "funct3"},
          fmt::format("{} and {} both use the opcode {:#04x}; give one of them another, "
                      "share it out with funct3, or leave one out",
                      first.name, second.name, bits(one.match | other.match, 6, 0)));
    }
  }
}

void check_pair(const Section& first, const Section& second) {
  if (first.type == second.type && !first.type->why_only_one.empty()) {
    refuse_settings(
        {&first, &second}, {},
        fmt::format("{0} and {1} are both of type {2}, but {3}; leave one out, as with "
                    "{0}.enabled = false",
                    first.name, second.name, first.type->name, first.type->why_only_one));
  }
  check_opcodes(first, second);
  const AddressRange range = addresses_of(second);
  if (range.size != 0 && addresses_of(first).overlaps(range.base, range.size)) {
    refuse_settings({&first, &second}, {"address", "size"},
                    fmt::format("{} overlaps {}; change the address of one, or leave it out",
                                name_and_range(second), name_and_range(first)));
  }
}

void check_end(const Section& section) {
  const auto [base, size] = addresses_of(section);
  if (u64{base} + size <= kAddressSpace) return;
  refuse_settings({&section}, {"address", "size"},
                  name_and_range(section) + " runs past 0xffffffff; lower its address");
}

void check_alignment(const Section& section) {
  const u32 base = addresses_of(section).base;
  if (base % kAlignment == 0) return;
  refuse_settings({&section}, {"address"},
                  fmt::format("the address of {} must be a multiple of {}, such as {:#010x}",
                              section.name, kAlignment, base - base % kAlignment));
}

// Without a PLIC, a default interrupt is left unconnected, but one that was asked for is a mistake.
void check_interrupts(const PlatformConfig& config) {
  std::map<u32, const Section*> users;
  for (const DeviceConfig& device : devices_of(config)) {
    const Section& section = config.section(device.name);
    if (section.origins.contains("interrupt") &&
        section.values.at("interrupt") != device.interrupt) {
      refuse_settings({&section, &config.section("plic")}, {"interrupt"},
                      fmt::format("{0} has an interrupt, but the platform has no plic; enable "
                                  "plic, or set {0}.interrupt to 0",
                                  section.name));
    }
    const auto [user, is_first] = users.emplace(device.interrupt, &section);
    if (is_first || device.interrupt == 0) continue;
    refuse_settings({user->second, &section}, {"interrupt"},
                    fmt::format("{} and {} both use interrupt {}; give one of them another",
                                user->second->name, section.name, device.interrupt));
  }
}

void check_reset(const PlatformConfig& config) {
  const Section& core = config.section("core");
  if (core.values.at("reset") == kUnset) return;
  const auto reset = static_cast<u32>(core.values.at("reset"));
  if (reset % 2 != 0) {
    refuse_settings({&core}, {"reset"}, "the reset address is odd; no instruction can start there");
  }
  if (can_run_from(config, reset)) return;
  refuse_settings({&core}, {"reset"},
                  fmt::format("the reset address {:#010x} is in no memory that code can run from; "
                              "move it, or add a memory there. The memory map is\n{}",
                              reset, describe_memory_map(config)));
}

void check_icache(const Section& icache) {
  if (!icache.enabled() || icache.values.at("size") >= icache.values.at("line_size")) return;
  refuse_settings({&icache}, {"size", "line_size"},
                  "icache.size is less than icache.line_size; make room for a line");
}

}  // namespace

void check_platform(const PlatformConfig& config) {
  check_memories(config);
  std::vector<const Section*> enabled;
  for (const Section& section : config.sections()) {
    if (!section.enabled()) continue;
    const bool is_users = section.type->kind == InstanceType::Kind::UsersBlock;
    if (is_users) check_users_block(section);
    // Which RTL a bundled block gets is known only with the options of a run.
    if (section.can_have_rtl())
      rtl_options_of(section, is_users ? RtlOrigin::UsersBlock : RtlOrigin::Replacement);
    check_end(section);
    for (const Section* earlier : enabled) check_pair(*earlier, section);
    check_alignment(section);
    enabled.push_back(&section);
  }
  check_interrupts(config);
  check_reset(config);
  check_icache(config.section("icache"));
}

}  // namespace pqvp
