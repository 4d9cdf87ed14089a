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
  std::map<std::string, std::vector<std::string>, std::less<>> texts;
  // Of a user's block: the keys that only its model can know, until that is loaded.
  std::map<std::string, std::string> model_settings;
  std::shared_ptr<const BlockType> users_block;  // Keeps `block` alive.

  bool enabled() const { return !values.contains("enabled") || values.at("enabled") != 0; }
  bool can_have_rtl() const { return values.contains("implementation"); }
  // The value of a TextSpec. Each is empty if it is not set.
  const std::vector<std::string>& words(std::string_view key) const;
  std::optional<std::string> word(std::string_view key) const;
  std::map<std::string, std::string> table(std::string_view key) const;
  // Calls `check`, and puts the place where `key` was set before the message of any InputError.
  void blame(std::string_view key, const std::function<void()>& check) const;
  // Throws the InputError for a key that it does not have.
  [[noreturn]] void refuse_key(std::string_view key, std::string_view origin) const;
};

// The whole path of an RTL file that is named from `folder`. A bare word may also be a bundled file
// list, such as "ibex".
std::string rtl_path(const std::string& word, const std::filesystem::path& folder);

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
  bool takes_list(std::string_view section_name, std::string_view key) const;
  // Like set(), with one word unless the key takes a list. Paths start at `folder`.
  void set_words(std::string_view section_name, std::string_view key,
                 std::vector<std::string> words, const std::filesystem::path& folder,
                 std::string_view origin);
  // Gives a user's block its type, and with that the settings of its model.
  void define(std::string_view section_name, std::shared_ptr<const BlockType> type);
  // Applies each `--set NAME.KEY=VALUE`, types first.
  void override_with(const std::vector<std::string>& assignments);

  u64 value(std::string_view section_name, const std::string& key) const {
    return section(section_name).values.at(key);
  }
  // Returns "platform 'bare' has no NAME; ...", with a remedy.
  std::string explain_absence(std::string_view block) const;

 private:
  void add(std::string_view section_name, const InstanceType& type);
  Section& change(std::string_view section_name) {
    return sections_[&section(section_name) - sections_.data()];
  }

  std::vector<Section> sections_;
  std::size_t added_ = 0;
  u64 settings_made_ = 0;
};

}  // namespace pqvp
