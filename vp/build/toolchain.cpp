#include "vp/build/toolchain.hpp"

#include <fmt/format.h>

#include <fstream>

#include "models/common/errors.hpp"
#include "vp/text/text.hpp"

namespace pqvp {
namespace {

constexpr u64 kMaxTextBytes = 16 << 20;
constexpr std::size_t kMaxMessageLines = 60;

std::string variable_or(const char* name, const char* otherwise) {
  const char* const value = std::getenv(name);
  return value != nullptr && !trim(value).empty() ? value : otherwise;
}

// Changes whenever the file is replaced.
std::string stamp_of(const std::filesystem::path& file) {
  std::error_code missing;
  return fmt::format("{} {} {}", file.string(), std::filesystem::file_size(file, missing),
                     std::filesystem::last_write_time(file, missing).time_since_epoch().count());
}

Verilator find_verilator() {
  namespace fs = std::filesystem;
  const fs::path script = require_program(variable_or("PQVP_VERILATOR", "verilator"), "Verilator");
  // The script only starts the real program, and does that through a shell.
  const std::optional<fs::path> real = find_program(fs::canonical(script).string() + "_bin");
  const fs::path program = real.value_or(script);
  // Asking takes much of the time that a start may take, so the answers are kept.
  const fs::path answers =
      cached({stamp_of(script), stamp_of(program), variable_or("VERILATOR_ROOT", "")},
             "verilator.txt", [&](const fs::path& product) {
               constexpr std::string_view kJob = "Verilator does not work";
               std::ofstream(product) << run_step(kJob, {program, "--getenv", "VERILATOR_ROOT"})
                                      << run_step(kJob, {program, "--version"});
               return Paths();
             });
  const std::string text = read_input_file(answers, "cached file", kMaxTextBytes);
  return {program, fs::path(text.substr(0, text.find('\n'))) / "include", text};
}

}  // namespace

std::filesystem::path require_program(const std::string& name, std::string_view what) {
  if (const auto program = find_program(name)) return *program;
  throw InputError(
      fmt::format("building from sources needs {}, but there is no program '{}'; "
                  "install it, or put it on PATH",
                  what, printable(name)));
}

std::string run_step(std::string_view job, const Command& command,
                     const std::filesystem::path& folder) {
  ToolResult result = run_tool(command, folder);
  if (result.succeeded) return std::move(result.output);
  std::vector<std::string> lines = split(result.output, "\r\n");
  // CMake adds that the tool has failed, which says nothing new.
  const auto trailer = std::ranges::find_if(
      lines, [](const auto& line) { return line.starts_with("CMake Error at"); });
  if (trailer != lines.begin()) lines.erase(trailer, lines.end());
  // Warnings may come first, and bury the error.
  const auto error =
      std::ranges::find_if(lines, [](const auto& line) { return line.starts_with("%Error"); });
  if (error != lines.end()) lines.erase(lines.begin(), error);
  lines.resize(std::min(lines.size(), kMaxMessageLines));
  std::string message = fmt::format("{}:", job);
  for (std::string& line : lines) {
    std::ranges::replace(line, '\t', ' ');
    message += "\n  " + printable(line);
  }
  throw InputError(message);
}

const Compiler& Compiler::get() {
  static const Compiler kCompiler = [] {
    const std::string given = variable_or("CXX", "c++");
    Command words = find_program(given) ? Command{given} : split(given, " ");
    words[0] = require_program(words[0], "a C++20 compiler");
    Command question = words;
    question.emplace_back("--version");
    return Compiler{words, run_step("the C++ compiler does not work", question)};
  }();
  return kCompiler;
}

Paths Compiler::compile(std::string_view job, const Command& options,
                        const std::filesystem::path& source,
                        const std::filesystem::path& object) const {
  const std::string rule = object.string() + ".d";
  Command words = command;
  words.insert(words.end(), {"-std=c++20", "-fPIC"});
  words.insert(words.end(), options.begin(), options.end());
  words.insert(words.end(), {"-MMD", "-MT", "object", "-MF", rule, "-c", source, "-o", object});
  run_step(job, words);
  return prerequisites_in(read_input_file(rule, "list of headers", kMaxTextBytes));
}

void Compiler::link(std::string_view job, const Command& objects_and_options,
                    const std::filesystem::path& library) const {
  Command words = command;
  words.insert(words.end(), {"-shared", "-o", library});
  words.insert(words.end(), objects_and_options.begin(), objects_and_options.end());
  run_step(job, words);
}

const Verilator& Verilator::get() {
  static const Verilator kVerilator = find_verilator();
  return kVerilator;
}

}  // namespace pqvp
