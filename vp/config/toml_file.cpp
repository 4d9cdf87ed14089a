#include "vp/config/toml_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "models/common/errors.hpp"
#include "vp/text/text.hpp"
#include "vp/text/text_encoding.hpp"

namespace pqvp {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kFormat = "1";
constexpr std::size_t kMaxBases = 16;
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

bool is_same_file(const fs::path& one, const fs::path& other) {
  std::error_code missing;
  return fs::equivalent(one, other, missing);
}

fs::path folder_of(const fs::path& file) {
  std::error_code error;
  return (fs::is_symlink(file, error) ? fs::canonical(file, error) : file).parent_path();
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

std::string TomlReader::text_of(const toml::node& node) const {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* integer = node.as_integer()) return std::to_string(integer->get());
  if (const auto* number = node.as_floating_point()) return fmt::format("{}", number->get());
  if (const auto* flag = node.as_boolean()) return flag->get() ? "true" : "false";
  refuse(node, "expected a single number, string, true or false");
}

void TomlReader::check_format(const toml::table& document) const {
  const toml::node* const node = document.get("format");
  if (node == nullptr || text_of(*node) == kFormat) return;
  refuse(*node, fmt::format("format {} is unknown to this pqvp, which reads format {}; upgrade it",
                            printable(text_of(*node)), kFormat));
}

std::optional<TomlReader::Base> TomlReader::read_base(const toml::table& document,
                                                      const Bundle& bundle,
                                                      const std::vector<fs::path>& chain,
                                                      std::string_view what) const {
  if (!document.contains("base")) return std::nullopt;
  const toml::node& node = *document.get("base");
  const std::string name = text_of(node);
  const std::vector<std::string> bundled = bundle.names();
  const bool is_bundled = std::ranges::find(bundled, lower_case(name)) != bundled.end();
  const fs::path path = is_bundled ? bundle.path_of(name) : folder_of(chain.back()) / name;
  std::error_code missing;
  if (name.find_first_of("/.") == std::string::npos && !fs::is_regular_file(path, missing)) {
    refuse(node, fmt::format("base '{}' is not a bundled {} or a file; {}", printable(name), what,
                             suggest(lower_case(name), bundled)));
  }
  std::string loop;
  for (const fs::path& file : chain) {
    if (!loop.empty() || is_same_file(file, path)) loop += printable(file.string()) + " -> ";
  }
  if (!loop.empty()) {
    refuse(node, fmt::format("the bases form a loop: {}{}; remove one of them", loop,
                             printable(path.string())));
  }
  if (chain.size() > kMaxBases) {
    refuse(node, fmt::format("the chain of bases is longer than {} files; merge some", kMaxBases));
  }
  try {
    return Base{path, read_toml_file(path, fmt::format("{} file", what))};
  } catch (const InputError& error) {
    refuse(node, fmt::format("base: {}", error.what()));
  }
}

}  // namespace pqvp
