#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "models/common/block.hpp"

namespace pqvp {

// One table of a platform file.
struct Section {
  std::string name;
  std::string summary;
  const BlockType* block = nullptr;  // Null for the parts that every platform has.
  std::vector<SettingSpec> specs;
  Settings values;

  bool enabled() const { return block == nullptr || values.at("enabled") != 0; }
};

// Every setting of a platform. It starts with the defaults and no block but the core.
class PlatformConfig {
 public:
  PlatformConfig();

  std::string name;
  std::string description;
  // What the user should know about how the input was read.
  std::vector<std::string> remarks;
  std::vector<std::filesystem::path> files;  // The files that it was read from.

  const std::vector<Section>& sections() const { return sections_; }
  // These throw InputError for an unknown name or a bad value.
  const Section& section(std::string_view section_name) const;
  void set(std::string_view section_name, std::string_view key, std::string_view text,
           std::string_view origin);
  // Applies each `--set BLOCK.KEY=VALUE`.
  void override_with(const std::vector<std::string>& assignments);

  u64 value(std::string_view section_name, const std::string& key) const {
    return section(section_name).values.at(key);
  }
  // Returns "platform 'bare' has no NAME; ...", with a remedy.
  std::string explain_absence(std::string_view block) const;

 private:
  std::vector<Section> sections_;
};

}  // namespace pqvp
