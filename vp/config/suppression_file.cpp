#include "vp/config/suppression_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "vp/config/toml_file.hpp"
#include "vp/text/text.hpp"

namespace pqvp {
namespace {

constexpr std::pair<std::string_view, std::string Suppression::*> kTextKeys[] = {
    {"kind", &Suppression::kind},
    {"function", &Suppression::function},
    {"file", &Suppression::file},
    {"caller", &Suppression::caller},
    {"reason", &Suppression::reason}};

std::vector<std::string> all_keys() {
  std::vector<std::string> keys = {"check"};
  for (const auto& [key, member] : kTextKeys) keys.emplace_back(key);
  return keys;
}

class SuppressionReader : TomlReader {
 public:
  explicit SuppressionReader(const std::filesystem::path& path) : TomlReader(path) {}

  std::vector<Suppression> read(std::string bytes) const {
    const toml::table document =
        parse(std::move(bytes),
              "each entry starts with [[suppression]], and its values go in straight quotes");
    std::vector<Suppression> entries;
    for (const auto& [key, node] : entries_of(document)) {
      if (key != "suppression") refuse_stray_key(key, *node);
      const toml::array* const list = node->as_array();
      if (list == nullptr) refuse(*node, "start each entry with [[suppression]], in two brackets");
      for (const toml::node& item : *list) entries.push_back(read_entry(item));
    }
    return entries;
  }

 private:
  [[noreturn]] void refuse_stray_key(std::string_view key, const toml::node& node) const {
    if (std::ranges::count(all_keys(), key) != 0) {
      refuse(node, fmt::format("'{}' belongs in an entry; put [[suppression]] above it", key));
    }
    refuse(node,
           fmt::format("unknown key '{}'; start each entry with [[suppression]]", printable(key)));
  }

  Suppression read_entry(const toml::node& item) const {
    if (!item.is_table()) refuse(item, "expected an entry that starts with [[suppression]]");
    Suppression entry{place(item.source())};
    for (const auto& [key, node] : entries_of(*item.as_table())) {
      const auto* const known =
          std::ranges::find(kTextKeys, key, [](auto each) { return each.first; });
      if (known != std::end(kTextKeys)) {
        entry.*known->second = quoted_text_of(key, *node);
      } else if (key == "check") {
        entry.check = check_of(*node);
      } else {
        refuse(*node,
               fmt::format("unknown key '{}'; {}", printable(key), suggest(key, all_keys())));
      }
    }
    if (entry.reason.empty()) {
      refuse(item, "this entry has no reason; add reason = \"why its findings do no harm\"");
    }
    if (entry.function.empty() && entry.file.empty() && entry.caller.empty()) {
      refuse(item, "this entry names no code; add a function, a file or a caller (\"*\" is any)");
    }
    return entry;
  }

  std::string quoted_text_of(std::string_view key, const toml::node& node) const {
    if (!node.is_string()) {
      refuse(node, fmt::format("{} must be one text in quotes{}", key,
                               node.is_array() ? "; use * or write an entry for each" : ""));
    }
    const std::string_view text = trim(node.as_string()->get());
    if (!text.empty()) return std::string(text);
    refuse(node, key == "reason" ? "the reason is empty; say why these findings do no harm"
                                 : fmt::format("{} is empty; fill it in or leave it out", key));
  }

  Check check_of(const toml::node& node) const {
    const std::string name = quoted_text_of("check", node);
    const std::vector<std::string> names(std::begin(kCheckNames), std::end(kCheckNames));
    const auto known = std::ranges::find(names, name);
    if (known != names.end()) return static_cast<Check>(known - names.begin());
    refuse(node, fmt::format("unknown check '{}'; {}", printable(name), suggest(name, names)));
  }
};

}  // namespace

std::vector<Suppression> read_suppressions(const std::filesystem::path& path) {
  return SuppressionReader(path).read(read_toml_file(path, "suppression file"));
}

}  // namespace pqvp
