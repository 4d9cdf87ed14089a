#include "vp/text/text.hpp"

#include <fmt/ranges.h>
#include <utf8cpp/utf8.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <fstream>
#include <numeric>
#include <ranges>

#include "models/common/errors.hpp"

namespace pqvp {
namespace {

constexpr std::size_t kShortList = 12;
constexpr std::size_t kShortestPart = 3;
constexpr std::size_t kLongestName = 200;

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return lower;
}

std::string upper_case(std::string_view text) {
  std::string upper(text);
  for (char& letter : upper) letter = static_cast<char>(std::toupper(static_cast<u8>(letter)));
  return upper;
}

std::string replaced(std::string text, std::string_view old, std::string_view now) {
  for (auto at = text.find(old); at != std::string::npos; at = text.find(old, at + now.size())) {
    text.replace(at, old.size(), now);
  }
  return text;
}

std::vector<std::string> split(std::string_view text, std::string_view separators) {
  std::vector<std::string> pieces;
  for (std::size_t at = 0; (at = text.find_first_not_of(separators, at)) != text.npos;) {
    const std::size_t end = text.find_first_of(separators, at);
    pieces.emplace_back(text.substr(at, end - at));
    at = end;
  }
  return pieces;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

std::string with_commas(u64 number) { return fmt::format("{}", fmt::group_digits(number)); }

std::string printable(std::string_view text) {
  constexpr std::size_t kLongestCharacter = 4;
  std::string safe;
  while (!text.empty()) {
    const std::string_view head = text.substr(0, kLongestCharacter);
    const bool is_valid = utf8::find_invalid(head.begin(), head.end()) != head.begin();
    auto end = head.begin();
    const u32 code = is_valid ? utf8::next(end, head.end()) : 0;
    if (code < 0x20 || (code >= 0x7f && code < 0xa0)) {
      safe += fmt::format("\\x{:02x}", static_cast<u8>(text[0]));
      text.remove_prefix(1);
    } else {
      safe.append(head.begin(), end);
      text.remove_prefix(end - head.begin());
    }
  }
  return safe;
}

std::string json_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') quoted += '\\';
    quoted += letter;
  }
  return quoted + '"';
}

std::string xml_text(std::string_view text) {
  std::string escaped;
  for (const auto line : std::views::split(text, '\n')) {
    for (const char letter : printable({line.begin(), line.end()})) {
      const bool is_special = letter == '<' || letter == '>' || letter == '&' || letter == '"';
      escaped += is_special ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
    }
    escaped += '\n';
  }
  return escaped.substr(0, escaped.size() - 1);
}

std::string suggest(std::string_view wrong, const std::vector<std::string>& valid,
                    std::string_view where_listed) {
  if (valid.empty()) return "there are none";
  const std::string typed = lower_case(wrong.substr(0, kLongestName));
  // Prefer a name that contains the typed text to one with a smaller edit distance.
  const auto holds_typed = [&typed](const std::string& name) {
    return typed.size() >= kShortestPart && name.find(typed) != std::string::npos;
  };
  const std::string& nearest = *std::ranges::min_element(valid, {}, [&](const std::string& name) {
    return std::tuple(!name.starts_with(typed), !holds_typed(name), edit_distance(typed, name));
  });
  // A name is near if at most one letter in three is wrong. An option's dashes do not count.
  const std::size_t letters = typed.size() - std::ranges::count(typed, '-');
  const bool is_near = holds_typed(nearest) || edit_distance(typed, nearest) <= (letters + 2) / 3;

  const bool is_short = valid.size() <= kShortList;
  const std::string list = fmt::format("valid: {}", fmt::join(valid, ", "));
  if (!is_near) return is_short || where_listed.empty() ? list : std::string(where_listed);
  return fmt::format("did you mean '{}'?{}", nearest,
                     is_short && valid.size() > 1 ? " (" + list + ")" : "");
}

std::string read_input_file(const std::filesystem::path& path, std::string_view what, u64 limit) {
  const auto failure = [&](std::string_view cause) {
    return InputError(fmt::format("cannot read {} {}: {}", what, printable(path.string()), cause));
  };
  const auto too_long = [&] { return failure(fmt::format("the limit is {} MiB", limit >> 20)); };
  std::error_code error;
  if (std::filesystem::is_directory(path, error)) throw failure("it is a folder");
  if (const u64 size = std::filesystem::file_size(path, error); !error && size > limit) {
    throw too_long();
  }
  std::ifstream file(path, std::ios::binary);
  if (!file) throw failure(std::strerror(errno));

  // The limit is checked while reading too, because a pipe has no size to ask for.
  std::string bytes;
  std::array<char, 1 << 16> chunk{};
  while (file.read(chunk.data(), chunk.size()).gcount() > 0) {
    bytes.append(chunk.data(), file.gcount());
    if (bytes.size() > limit) throw too_long();
  }
  if (file.bad()) throw failure(std::strerror(errno));
  return bytes;
}

}  // namespace pqvp
