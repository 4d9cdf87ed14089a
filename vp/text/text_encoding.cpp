#include "vp/text/text_encoding.hpp"

#include <iconv.h>
#include <utf8cpp/utf8.h>

#include <cstdint>
#include <string_view>

#include "models/common/errors.hpp"

namespace pqvp {
namespace {

const char* detect_encoding(std::string_view bytes) {
  const bool is_long_enough = bytes.size() >= 2;
  if (bytes.starts_with("\xff\xfe") || (is_long_enough && bytes[1] == '\0')) return "UTF-16LE";
  if (bytes.starts_with("\xfe\xff") || (is_long_enough && bytes[0] == '\0')) return "UTF-16BE";
  return utf8::is_valid(bytes.begin(), bytes.end()) ? nullptr : "CP1252";
}

std::string convert_to_utf8(std::string bytes, const char* encoding) {
  std::string converted(3 * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = converted.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = converted.size();
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) != -1) {
    iconv(converter, &in, &in_left, &out, &out_left);
    iconv_close(converter);
  }
  if (in_left != 0) throw InputError("it is not a text file; save it as UTF-8");
  converted.resize(converted.size() - out_left);
  return converted;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string replaced;
  for (std::size_t at = 0; (at = text.find(from)) != std::string_view::npos;) {
    replaced.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return replaced.append(text);
}

}  // namespace

std::string normalise_text(std::string bytes) {
  if (const char* encoding = detect_encoding(bytes)) {
    bytes = convert_to_utf8(std::move(bytes), encoding);
  }
  if (bytes.find('\0') != std::string::npos) throw InputError("it is not a text file");
  constexpr std::pair<std::string_view, std::string_view> kReplacements[] = {
      {"\ufeff", ""}, {"\r\n", "\n"}, {"\r", "\n"}, {"\u00a0", " "}, {"\u202f", " "}};
  for (const auto& [from, to] : kReplacements) bytes = replace_all(bytes, from, to);
  return bytes;
}

}  // namespace pqvp
