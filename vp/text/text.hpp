#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "models/common/types.hpp"

namespace pqvp {

std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);
std::string replaced(std::string text, std::string_view old, std::string_view now);
// The pieces between any of the separators, without empty ones.
std::vector<std::string> split(std::string_view text, std::string_view separators);
std::string_view trim(std::string_view text);
// 1234567 becomes "1,234,567".
std::string with_commas(u64 number);

// Writes control characters and invalid UTF-8 as \xNN, so that the text is safe on a terminal.
std::string printable(std::string_view text);
// The same for XML's text and attributes, but it keeps the ends of lines.
std::string xml_text(std::string_view text);
// Quotes text for JSON. The text must already be printable.
std::string json_string(std::string_view text);

// "did you mean 'NAME'?" if one is near. Otherwise the valid names, or if they are many, the advice
// in `where_listed`.
std::string suggest(std::string_view wrong, const std::vector<std::string>& valid,
                    std::string_view where_listed = "");

// Reads a whole file. Throws InputError if it cannot be read or is longer than `limit`; the message
// uses `what` for the kind of file.
std::string read_input_file(const std::filesystem::path& path, std::string_view what, u64 limit);

}  // namespace pqvp
