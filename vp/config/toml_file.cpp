#include "vp/config/toml_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "models/common/errors.hpp"
#include "vp/text/text.hpp"
#include "vp/text/text_encoding.hpp"

namespace pqvp {
namespace {

constexpr u64 kMaxFileBytes = 1 << 20;
// The parser recurses once for each part of a dotted key.
constexpr std::ptrdiff_t kMaxDotsInLine = 1000;

}  // namespace

std::string read_toml_file(const std::filesystem::path& path, std::string_view what) {
  return read_input_file(path, what, kMaxFileBytes);
}

std::vector<std::pair<std::string_view, const toml::node*>> entries_of(const toml::table& table) {
  std::vector<std::pair<std::string_view, const toml::node*>> entries;
  for (const auto& [key, node] : table) entries.emplace_back(key.str(), &node);
  std::ranges::stable_sort(entries, {},
                           [](const auto& entry) { return entry.second->source().begin.line; });
  return entries;
}

TomlReader::TomlReader(const std::filesystem::path& path) : file_(printable(path.string())) {}

toml::table TomlReader::parse(std::string bytes, std::string_view advice) const {
  try {
    const std::string text = normalise_text(std::move(bytes));
    std::ptrdiff_t dots = 0;
    for (const char letter : text) {
      dots = letter == '\n' ? 0 : dots + (letter == '.' ? 1 : 0);
      if (dots > kMaxDotsInLine) throw InputError("a line has over 1000 dots");
    }
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw InputError(fmt::format("{}: not valid TOML: {} ({})", place(error.source()),
                                 printable(error.description()), advice));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", file_, error.what()));
  }
}

std::string TomlReader::place(const toml::source_region& source) const {
  return fmt::format("{}:{}", file_, source.begin.line);
}

void TomlReader::refuse(const toml::node& node, std::string_view why) const {
  throw InputError(fmt::format("{}: {}", place(node.source()), why));
}

}  // namespace pqvp
