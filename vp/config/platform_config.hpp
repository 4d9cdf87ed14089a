#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "models/common/block.hpp"
#include "vp/config/instance_types.hpp"

namespace pqvp {

// Where a setting got its value: a file's line, or an option.
struct Origin {
  u64 order = 0;  // Later settings have higher numbers.
  std::string place;
};

// One table of a platform file, which is an instance of a type.
struct Section {
  std::string name;
  const InstanceType* type = nullptr;
  const BlockType* block = nullptr;  // Null unless it is a block other than the core.
  std::vector<SettingSpec> specs;
  Settings values;
  std::map<std::string, Origin, std::less<>> origins;  // A default has none.

  bool enabled() const { return !values.contains("enabled") || values.at("enabled") != 0; }
};

// Every setting of a platform. It starts as `bare`, with a disabled instance of each other type.
class PlatformConfig {
 public:
  PlatformConfig();

  std::string name;
  std::string description;
  // What the user should know about how the input was read.
  std::vector<std::string> remarks;
  std::vector<std::filesystem::path> files;  // Its own file, then the chain of its bases.
  std::vector<std::string> bundled;  // The names of the bundled platforms among those, in order.

  const std::vector<Section>& sections() const { return sections_; }
  // The enabled ones, in the order in which they were declared.
  std::vector<const Section*> instances_of(std::string_view type) const;

  // These throw InputError for an unknown name or a bad value.
  const Section& section(std::string_view section_name) const;
  // Adds an instance, unless it exists with that type.
  void declare(std::string_view section_name, std::string_view type_name, std::string_view origin);
  // Enables an instance, as its table does.
  void include(std::string_view section_name, std::string_view origin);
  void set(std::string_view section_name, std::string_view key, std::string_view text,
           std::string_view origin);
  // Applies each `--set NAME.KEY=VALUE`, types first.
  void override_with(const std::vector<std::string>& assignments);

  u64 value(std::string_view section_name, const std::string& key) const {
    return section(section_name).values.at(key);
  }
  // Returns "platform 'bare' has no NAME; ...", with a remedy.
  std::string explain_absence(std::string_view block) const;

 private:
  void add(std::string_view section_name, const InstanceType& type);

  std::vector<Section> sections_;
  u64 settings_made_ = 0;
};

}  // namespace pqvp
