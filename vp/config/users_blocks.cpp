#include "vp/config/users_blocks.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include "models/common/errors.hpp"
#include "models/plugin/abi.hpp"
#include "vp/build/plugins.hpp"
#include "vp/config/memory_map.hpp"
#include "vp/config/values.hpp"
#include "vp/text/text.hpp"

namespace pqvp {
namespace {

std::vector<u32> numbers_in(const Section& section, const char* key, u64 largest) {
  std::vector<u32> numbers;
  for (const std::string& word : section.words(key)) {
    section.blame(key, [&] {
      numbers.push_back(static_cast<u32>(parse_value({.max = largest}, word).value));
    });
  }
  return numbers;
}

BlockType load_model(const std::string& instance, const std::filesystem::path& file) {
  const auto refusal = [&](std::string_view why) {
    return InputError(
        fmt::format("{}: cannot use the model {}: {}; see docs/reference/own-blocks.md", instance,
                    printable(file.string()), why));
  };
  // The library is never closed, since its models and their counters' names last to the end.
  void* const library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) throw refusal(fmt::format("it does not load ({})", printable(dlerror())));
  auto* const entry = reinterpret_cast<const ModelPlugin* (*)()>(dlsym(library, kModelEntryPoint));
  if (entry == nullptr) throw refusal("it does not include \"models/plugin/plugin.hpp\"");
  if (entry()->abi != kModelAbi) throw refusal("it was built for another pqvp, so build it again");
  BlockType type = entry()->block_type();
  if (!type.make_model) throw refusal("its pqvp_block_type() sets no make_model");
  return type;
}

// The model sees offsets, and must have the link that its table promises.
auto checked_maker(const BlockType& type) {
  return [make = type.make_model, name = type.name,
          addresses = type.addresses](const Settings& settings) {
    std::unique_ptr<Block> model;
    try {
      model = make(settings);
    } catch (const std::exception& error) {
      throw InputError(fmt::format("{}: its model refuses to start: {}", name, error.what()));
    }
    const bool is_mapped = addresses.size != 0;
    if (!model || (model->memory_target() != nullptr) != is_mapped ||
        (model->offload_target() != nullptr) == is_mapped) {
      throw InputError(fmt::format("{}: its model is not that of a {}", name,
                                   is_mapped ? kPeripheralType : kCoprocessorType));
    }
    model->shape.addresses = addresses;
    return model;
  };
}

// What the table says takes the place of anything that the model says of the same.
BlockType declared_type(const Section& section, BlockType type) {
  type.name = section.name;
  type.is_users = true;
  type.opcodes = opcodes_of(section);
  type.addresses = {0, addresses_of(section).size};
  type.interrupt_source = type.addresses.size != 0 ? 1 : 0;
  type.leaves_memory_alone = static_cast<DmaBus>(section.values.at("dma")) == DmaBus::None;
  if (type.summary.empty()) type.summary = section.type->summary;
  type.windows = [window = AddressWindow{type.addresses, type.summary}](const Settings&) {
    return std::vector{window};
  };
  if (type.make_model) type.make_model = checked_maker(type);
  return type;
}

}  // namespace

std::vector<Opcode> opcodes_of(const Section& section) {
  constexpr u32 kFunct3Mask = 0x7000;
  if (section.type->block != nullptr) return section.type->block->opcodes;
  std::vector<Opcode> opcodes;
  const std::vector<u32> funct3 = numbers_in(section, "funct3", 7);
  for (const u32 opcode : numbers_in(section, "opcodes", Opcode().mask)) {
    section.blame("opcodes", [opcode] {
      if (opcode % 4 == 3) return;
      throw InputError(
          fmt::format("{:#04x} is not the opcode of a 32-bit instruction; the custom "
                      "ones are 0x0b, 0x2b, 0x5b and 0x7b",
                      opcode));
    });
    if (funct3.empty()) opcodes.push_back({opcode});
    for (const u32 value : funct3)
      opcodes.push_back({opcode | value << 12, Opcode().mask | kFunct3Mask});
  }
  return opcodes;
}

std::map<std::string, std::filesystem::path> load_users_blocks(PlatformConfig& config,
                                                               bool is_quiet) {
  std::map<std::string, std::filesystem::path> plugins;
  for (const Section& section : config.sections()) {
    if (section.type->kind != InstanceType::Kind::UsersBlock || !section.enabled()) continue;
    BlockType type;
    if (const std::vector<std::string>& files = section.words("model"); !files.empty()) {
      plugins[section.name] = model_plugin(section.name, {files.begin(), files.end()}, is_quiet);
      type = load_model(section.name, plugins[section.name]);
    }
    const auto shared = std::make_shared<const BlockType>(declared_type(section, std::move(type)));
    config.define(section.name, shared);
    if (!shared->opcodes.empty()) register_coprocessor(shared);
  }
  return plugins;
}

}  // namespace pqvp
