#include "vp/config/instance_types.hpp"

#include <fmt/format.h>

#include <limits>

#include "models/common/errors.hpp"
#include "models/core/isa/isa.hpp"
#include "models/devices/clint.hpp"
#include "models/devices/finisher.hpp"
#include "models/devices/plic.hpp"
#include "models/devices/trng.hpp"
#include "models/devices/uart.hpp"
#include "rtl-cosim/harness/options.hpp"
#include "vp/host/mailbox.hpp"
#include "vp/text/text.hpp"

namespace pqvp {
namespace {

using Kind = InstanceType::Kind;

constexpr u64 kLastAddress = std::numeric_limits<u32>::max();
constexpr u64 kHighestFrequency = 10'000'000'000;

SettingSpec enabled_spec(bool initially) {
  return {"enabled", Unit::Flag, initially ? 1U : 0U, 0, 1, "Whether the platform has it"};
}

SettingSpec address_spec(u32 initial) {
  return {"address", Unit::Address, initial, 0, kLastAddress, "Its first address"};
}

SettingSpec interrupt_spec(u32 initial) {
  return {.key = "interrupt",
          .initial = initial,
          .max = Plic::kSources - 1,
          .help = "Its source at the PLIC; 0 leaves it unconnected"};
}

// Adds the keys of everything that can run as RTL.
InstanceType with_rtl(InstanceType type) {
  using Text = TextSpec::Kind;
  type.specs.insert(
      type.specs.end(),
      {{.key = "implementation",
        .unit = Unit::Choice,
        .initial = kUnset,
        .help = "What runs without --rtl and --lockstep; auto is the model if there is one",
        .choices = {"model", "rtl", "lockstep"},
        .unset_word = "auto"},
       {.key = "ignore_cycles", .unit = Unit::Flag, .help = "As --ignore-cycles, for it alone"},
       {.key = "watchdog",
        .unit = Unit::Cycles,
        .initial = CosimOptions().watchdog_cycles,
        .min = 1,
        .max = 1'000'000'000'000,
        .help = "How long its RTL may give no answer before it counts as hung",
        .unset_word = "never"}});
  type.texts.insert(type.texts.end(), {{"rtl", Text::Files},
                                       {"top", Text::Word},
                                       {"parameters", Text::Table},
                                       {"state", Text::Words},
                                       {"ports", Text::Table}});
  return type;
}

InstanceType core_type() {
  const SettingSpec isa{
      .key = "isa",
      .unit = Unit::Isa,
      .help = "The instruction set",
      .choices = {std::begin(core::kExtensionNames), std::end(core::kExtensionNames)}};
  const SettingSpec timing{.key = "timing",
                           .unit = Unit::Choice,
                           .help = "The core's timing model",
                           .choices = {"cv32e40p", "single-cycle"}};
  const SettingSpec clock{"clock",   Unit::Hertz,       100'000'000,
                          1'000'000, kHighestFrequency, "The clock frequency of every block"};
  const SettingSpec reset{.key = "reset",
                          .unit = Unit::Address,
                          .initial = kUnset,
                          .max = kLastAddress,
                          .help = "Where the core starts; entry is the firmware's entry point",
                          .unset_word = "entry"};
  const SettingSpec pmp_regions{
      .key = "pmp_regions", .max = 16, .help = "Regions of physical memory protection"};
  const SettingSpec user_mode{
      .key = "user_mode", .unit = Unit::Flag, .help = "Whether the core has user mode"};
  const SettingSpec rs3_field{.key = "rs3_field",
                              .unit = Unit::Choice,
                              .help = "Where an offload names rs3; r4 is always bits 31:27",
                              .choices = {"rd", "r4"}};
  InstanceType type{.name = "core",
                    .summary = "RV32IMAC core",
                    .specs = {isa, timing, clock, reset, pmp_regions, user_mode, rs3_field},
                    .why_only_one = "pqvp simulates one hart"};
  type.specs.insert(
      type.specs.end(),
      {{"csrs", Unit::Flag, 1, 0, 1, "If false, the SDK uses no CSR, trap or fence.i"},
       {"misaligned", Unit::Flag, 1, 0, 1,
        "If false, images that are built for it align every access"},
       {"boot_offset", Unit::Count, 0, 0, 252, "How far past its boot address the RTL starts"},
       {"mtvec_alignment",
        Unit::Count,
        4,
        4,
        1 << 16,
        "The RTL rounds mtvec down to a multiple of this",
        {},
        true},
       {"mtvec_mode",
        Unit::Choice,
        0,
        0,
        0,
        "The mode that the RTL forces on mtvec",
        {"any", "direct", "vectored"}}});
  type.texts = {{"csrs_from_rtl", TextSpec::Kind::Table}, {"rvfi_dialect", TextSpec::Kind::Words}};
  return with_rtl(type);
}

std::vector<InstanceType> users_types() {
  using Text = TextSpec::Kind;
  const SettingSpec dma{.key = "dma",
                        .unit = Unit::Choice,
                        .help = "The bus of its own memory port",
                        .choices = {"none", "obi", "axi4-lite", "axi4"}};
  const SettingSpec bus{.key = "bus",
                        .unit = Unit::Choice,
                        .help = "The bus of its registers",
                        .choices = {"obi", "apb", "axi4-lite"}};
  SettingSpec address = address_spec(0);
  address.initial = kUnset;
  const SettingSpec size{"size", Unit::Bytes, 4 << 10, 4, 1 << 30, "The size of its addresses"};
  const TextSpec model{"model", Text::Files};
  const TextSpec prefix{"prefix", Text::Word};
  const TextSpec dma_prefix{"dma_prefix", Text::Word};
  return {with_rtl(
              {.name = std::string(kCoprocessorType),
               .kind = Kind::UsersBlock,
               .summary = "Coprocessor",
               .specs = {enabled_spec(true), dma},
               .texts =
                   {{"opcodes", Text::Words}, {"funct3", Text::Words}, model, prefix, dma_prefix}}),
          with_rtl({.name = std::string(kPeripheralType),
                    .kind = Kind::UsersBlock,
                    .summary = "Peripheral",
                    .specs = {enabled_spec(true), bus, dma, address, size, interrupt_spec(0)},
                    .texts = {model, prefix, dma_prefix}})};
}

InstanceType memory_type() {
  return {.name = std::string(kMemoryType),
          .kind = Kind::Memory,
          .summary = "Memory",
          .specs = {
              enabled_spec(true),
              address_spec(0x80000000),
              {"size", Unit::Bytes, 128 << 20, 4 << 10, 1 << 30, "Its size"},
              {"wait_states", Unit::Cycles, 0, 0, 255, "Cycles that each access waits"},
              {"ports", Unit::Count, 2, 1, 2, "With 1, fetch and data wait for each other"},
              {"writable", Unit::Flag, 1, 0, 1, "If false, a store is an access fault"},
              {"on_chip", Unit::Flag, 1, 0, 1, "If false, the area and the energy leave it out"}}};
}

InstanceType icache_type() {
  return {.name = "icache",
          .summary = "Direct-mapped instruction cache for memories with wait states",
          .specs = {enabled_spec(false),
                    {"size", Unit::Bytes, 4 << 10, 4, 1 << 20, "Its capacity", {}, true},
                    {"line_size", Unit::Bytes, 16, 4, 128, "The size of a line", {}, true}},
          .why_only_one = "the core fetches through one cache"};
}

InstanceType simulation_type() {
  return {.name = "simulation",
          .summary = "Speed of the simulator; no effect on results",
          .specs = {{"quantum", Unit::Cycles, 100'000, 1, 100'000'000,
                     "How many cycles the core may run ahead of the SystemC kernel"},
                    {"translate_after", Unit::Count, 40, 0, 1'000'000,
                     "How often code is interpreted before it is translated"}},
          .why_only_one = "it describes the simulator"};
}

InstanceType technology_type() {
  return {.name = "technology",
          .summary = "The figures for area, clock and energy; technology.file replaces them",
          .why_only_one = "a chip is made in one technology",
          .texts = {{"file", TextSpec::Kind::File}}};
}

// The addresses are those of QEMU's virt board, or ones that it leaves free.
std::vector<InstanceType> device_types() {
  const SettingSpec present = enabled_spec(true);
  const SettingSpec frequency{"frequency", Unit::Hertz,       Clint::kDefaultHertz,
                              1,           kHighestFrequency, "How fast mtime counts"};
  const SettingSpec seed{.key = "seed",
                         .initial = 1,
                         .max = std::numeric_limits<i64>::max(),
                         .help = "Chooses the sequence of words"};
  const SettingSpec cycles_per_word{.key = "cycles_per_word",
                                    .unit = Unit::Cycles,
                                    .initial = 32,
                                    .max = 1'000'000,
                                    .help = "How long a word takes to gather; our assumption"};
  const SettingSpec fail_after{.key = "fail_after",
                               .initial = kUnset,
                               .max = std::numeric_limits<u32>::max(),
                               .help = "Good words before the source fails; 0 fails at once",
                               .unset_word = "never"};
  return {{"finisher",
           Kind::Device,
           "Test finisher",
           {present, address_spec(0x00100000)},
           "",
           Finisher::kSize},
          {"mailbox",
           Kind::Device,
           "Mailbox for host calls",
           {present, address_spec(CORE_MAILBOX_BASE)},
           "",
           Mailbox::kSize},
          {"clint",
           Kind::Device,
           "CLINT",
           {present, address_spec(0x02000000), frequency},
           "the core has one timer interrupt",
           Clint::kSize},
          {"plic",
           Kind::Device,
           "PLIC",
           {present, address_spec(0x0c000000)},
           "the core has one external interrupt",
           Plic::kSize},
          {"uart",
           Kind::Device,
           "16550 UART",
           {present, address_spec(0x10000000), interrupt_spec(10)},
           "",
           Uart::kSize},
          {"trng",
           Kind::Device,
           "TRNG",
           {enabled_spec(false), address_spec(0x00103000), seed, cycles_per_word, fail_after},
           "",
           Trng::kSize}};
}

InstanceType type_of_block(const BlockType& block) {
  InstanceType type{.name = block.name,
                    .kind = Kind::Block,
                    .summary = block.summary,
                    .specs = {enabled_spec(false)},
                    .size = block.addresses.size,
                    .block = &block};
  if (type.size != 0) type.specs.push_back(address_spec(block.addresses.base));
  if (block.interrupt_source != 0) type.specs.push_back(interrupt_spec(block.interrupt_source));
  type.specs.insert(type.specs.end(), block.settings.begin(), block.settings.end());
  if (block.disassemble) type.why_only_one = "they would be two users of one opcode";
  return with_rtl(type);
}

}  // namespace

std::vector<SettingSpec> InstanceType::specs_for(std::string_view instance) const {
  constexpr u64 kSmallestMemory = 16;
  std::vector<SettingSpec> adapted = specs;
  if (instance == first_name()) return adapted;
  for (SettingSpec& spec : adapted) {
    if (spec.key == "interrupt") spec.initial = 0;
    if (kind != Kind::Memory) continue;
    if (spec.key == "address" || spec.key == "size") spec.initial = kUnset;
    if (spec.key == "size") spec.min = kSmallestMemory;
  }
  return adapted;
}

const std::vector<InstanceType>& instance_types() {
  static const std::vector<InstanceType> kTypes = [] {
    std::vector<InstanceType> types = {core_type(), memory_type(), icache_type(), simulation_type(),
                                       technology_type()};
    std::ranges::move(device_types(), std::back_inserter(types));
    std::ranges::transform(block_types(), std::back_inserter(types), type_of_block);
    std::ranges::move(users_types(), std::back_inserter(types));
    return types;
  }();
  return kTypes;
}

const InstanceType& instance_type_named(std::string_view name) {
  std::vector<std::string> names;
  for (const InstanceType& type : instance_types()) {
    if (type.name == name) return type;
    names.push_back(type.name);
  }
  const std::string_view meant = name == kRamName ? kMemoryType : name;
  throw InputError(fmt::format("unknown type '{}'; {}", printable(name), suggest(meant, names)));
}

}  // namespace pqvp
