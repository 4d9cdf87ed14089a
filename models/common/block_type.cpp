#include "models/common/block_type.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "models/common/block.hpp"
#include "models/common/errors.hpp"

namespace pqvp {
namespace {

std::vector<std::shared_ptr<const BlockType>> users_coprocessors;

const BlockType* users_owner_of(u32 instruction) {
  for (const auto& type : users_coprocessors) {
    if (type->has_opcode_of(instruction)) return type.get();
  }
  return nullptr;
}

template <class Item>
const Item& require_named(const std::vector<Item>& items, std::string Item::* key,
                          std::string_view name, std::string_view what) {
  std::vector<std::string_view> names;
  for (const Item& item : items) {
    if (item.*key == name) return item;
    names.push_back(item.*key);
  }
  throw InputError(fmt::format("unknown {} '{}'; valid: {}", what, name, fmt::join(names, ", ")));
}

}  // namespace

Settings BlockType::settings_with(const Settings& changes) const {
  Settings values = default_settings(settings);
  for (const auto& [key, value] : changes) {
    const SettingSpec& spec = require_named(settings, &SettingSpec::key, key, name + " setting");
    if (value < spec.min || value > spec.max ||
        (spec.power_of_two && !std::has_single_bit(value))) {
      throw InputError(fmt::format("{}.{} = {} is not {}from {} to {}", name, key, value,
                                   spec.power_of_two ? "a power of two " : "", spec.min, spec.max));
    }
    values[key] = value;
  }
  return values;
}

const BlockType* find_block_type(std::string_view name) {
  const auto found = std::ranges::find(block_types(), name, &BlockType::name);
  return found == block_types().end() ? nullptr : &*found;
}

const BlockType& block_type_named(std::string_view name) {
  return require_named(block_types(), &BlockType::name, name, "block");
}

std::unique_ptr<Block> make_model(std::string_view name, const Settings& changes) {
  const BlockType& type = block_type_named(name);
  return type.make_model(type.settings_with(changes));
}

bool BlockType::has_opcode_of(u32 instruction) const {
  return std::ranges::any_of(opcodes, [=](Opcode opcode) { return opcode.covers(instruction); });
}

void register_coprocessor(std::shared_ptr<const BlockType> type) {
  users_coprocessors.push_back(std::move(type));
}

const BlockType* owner_of(u32 instruction) {
  if (const BlockType* const type = users_owner_of(instruction)) return type;
  for (const BlockType& type : block_types()) {
    if (type.disassemble && type.disassemble(instruction)) return &type;
  }
  return nullptr;
}

u8 operands_read_by(u32 instruction) {
  constexpr u8 kAll = kRs1 | kRs2 | kRs3;
  if (const BlockType* const type = users_owner_of(instruction)) {
    return type->operands_read ? type->operands_read(instruction).value_or(kAll) : kAll;
  }
  for (const BlockType& type : block_types()) {
    if (!type.operands_read) continue;
    if (const std::optional<u8> operands = type.operands_read(instruction)) return *operands;
  }
  return kAll;
}

}  // namespace pqvp
