#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "models/common/block_type.hpp"

namespace pqvp {

inline constexpr std::string_view kMemoryType = "memory";
inline constexpr std::string_view kRamName = "ram";
inline constexpr std::string_view kCoprocessorType = "coprocessor";
inline constexpr std::string_view kPeripheralType = "peripheral";

// A key whose value is not a number. docs/reference/own-blocks.md#keys describes most of them.
struct TextSpec {
  // A path is stored whole, and each entry of a table under "KEY.ENTRY".
  enum class Kind { Word, Words, File, Files, Table };

  std::string key;
  Kind kind = Kind::Word;
};

// What the `type` of a table in a platform file can be.
struct InstanceType {
  // A fixed type has exactly one table, under its own name. A user's block has none until a
  // platform declares one.
  enum class Kind { Fixed, Memory, Device, Block, UsersBlock };

  std::string name;
  Kind kind = Kind::Fixed;
  std::string summary;
  std::vector<SettingSpec> specs;  // With the defaults of the first instance.
  std::string why_only_one;        // Empty if a platform can have several.
  u32 size = 0;                    // Of the addresses of a device or a mapped block.
  const BlockType* block = nullptr;
  std::vector<TextSpec> texts;

  // The name of the instance that every platform has a table for, enabled or not.
  std::string_view first_name() const { return kind == Kind::Memory ? kRamName : name; }
  // Any further instance has no interrupt by default, and a memory no address or size.
  std::vector<SettingSpec> specs_for(std::string_view instance) const;
};

const std::vector<InstanceType>& instance_types();
// Throws InputError for an unknown name.
const InstanceType& instance_type_named(std::string_view name);

}  // namespace pqvp
