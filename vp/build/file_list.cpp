#include "vp/build/file_list.hpp"

#include <algorithm>

#include "vp/text/text.hpp"

namespace pqvp {
namespace {

constexpr std::string_view kStateComment = "// state:";
constexpr std::string_view kBlanks = " \t\r\"";

// Verilator's comments are those of C++, and lines that start with #.
std::string without_comments(std::string_view text) {
  std::string kept;
  while (!text.empty()) {
    const bool starts_word = kept.empty() || std::isspace(static_cast<u8>(kept.back())) != 0;
    const bool is_line = starts_word && (text.starts_with("//") || text.starts_with('#'));
    if (is_line) {
      text.remove_prefix(std::min(text.find('\n'), text.size()));
    } else if (text.starts_with("/*")) {
      text.remove_prefix(std::min(text.find("*/", 2), text.size() - 2) + 2);
    } else {
      kept += text.front() == '\n' ? ' ' : text.front();
      text.remove_prefix(1);
    }
  }
  return kept;
}

// The name in $NAME, ${NAME} or $(NAME), from after the dollar sign.
std::string variable_at(std::string_view text) {
  if (text.starts_with('{') || text.starts_with('(')) text.remove_prefix(1);
  const auto end =
      std::ranges::find_if(text, [](u8 c) { return std::isalnum(c) == 0 && c != '_'; });
  return {text.begin(), end};
}

}  // namespace

bool is_file_list(const std::filesystem::path& file) {
  const std::string extension = lower_case(file.extension().string());
  return extension == ".f" || extension == ".vc";
}

FileList::FileList(std::string_view text) {
  for (const std::string& line : split(text, "\n")) {
    if (!line.starts_with(kStateComment)) continue;
    std::ranges::move(split(line.substr(kStateComment.size()), kBlanks), std::back_inserter(state));
  }
  bool names_top = false;
  for (const std::string& word : split(without_comments(text), kBlanks)) {
    if (names_top) top = word;
    names_top =
        word == "--top-module" || word == "-top-module" || word == "--top" || word == "-top";
    file_names.insert(std::filesystem::path(word).filename());
    for (auto at = word.find('$'); at != std::string::npos; at = word.find('$', at + 1)) {
      const std::string name = variable_at(std::string_view(word).substr(at + 1));
      const char* const value = std::getenv(name.c_str());
      if (!name.empty()) variables[name] = value != nullptr ? std::optional(value) : std::nullopt;
    }
  }
}

}  // namespace pqvp
