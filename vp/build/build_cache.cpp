#include "vp/build/build_cache.hpp"

#include <fcntl.h>
#include <fmt/ranges.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "models/common/errors.hpp"
#include "vp/build/file_list.hpp"
#include "vp/text/sha256.hpp"
#include "vp/text/text.hpp"

namespace pqvp {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kKeyDigits = 24;
constexpr int kMaxBuilds = 3;
constexpr std::string_view kSeparator("\0", 1);

fs::path cache_folder() {
  const auto variable = [](const char* name) {
    const char* const value = std::getenv(name);
    return fs::path(value != nullptr ? value : "");
  };
  if (const fs::path own = variable("PQVP_CACHE_DIR"); !own.empty()) return fs::absolute(own);
  if (const fs::path shared = variable("XDG_CACHE_HOME"); shared.is_absolute())
    return shared / "pqvp";
  if (const fs::path home = variable("HOME"); home.is_absolute()) return home / ".cache/pqvp";
  throw InputError("there is no home folder for the cache of builds; set PQVP_CACHE_DIR");
}

std::string key_of(std::string_view text) { return sha256_in_hex(text).substr(0, kKeyDigits); }

// Empty if it cannot be read.
std::string contents_of(const fs::path& file) {
  std::ostringstream text;
  text << std::ifstream(file, std::ios::binary).rdbuf();
  return std::move(text).str();
}

std::string key_of_contents(const Paths& inputs) {
  std::string digests;
  for (const fs::path& input : inputs) {
    std::error_code missing;
    std::string text = contents_of(input);
    if (is_file_list(input)) {
      for (const auto& [name, value] : FileList(text).variables) text += value.value_or("") + '\0';
    }
    digests += fmt::format("{} {} {}\n", input.string(), fs::exists(input, missing), key_of(text));
  }
  return key_of(digests);
}

// The tools inherit it, so those of a run that was killed still keep the next one out.
class FolderLock {
 public:
  explicit FolderLock(const fs::path& folder)
      : descriptor_(open((folder / "lock").c_str(), O_RDWR | O_CREAT, 0666)) {
    if (descriptor_ >= 0 && TEMP_FAILURE_RETRY(flock(descriptor_, LOCK_EX)) == 0) return;
    throw fs::filesystem_error("", std::error_code(errno, std::generic_category()));
  }
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock() {
    flock(descriptor_, LOCK_UN);
    close(descriptor_);
  }

 private:
  int descriptor_;
};

// One recipe's folder. It has the list of the last build's inputs, and a product for each state of
// them. Both appear by renaming, so reading them needs no lock.
class Entry {
 public:
  Entry(fs::path folder, std::string file_name)
      : folder_(std::move(folder)), file_name_(std::move(file_name)) {}

  std::optional<fs::path> find() const {
    const std::vector<std::string> names = split(contents_of(folder_ / "inputs"), kSeparator);
    const fs::path product = product_of({names.begin(), names.end()});
    std::error_code missing;
    return fs::exists(product, missing) ? std::optional(product) : std::nullopt;
  }

  fs::path make(const Build& build) const {
    fs::create_directories(folder_);
    const FolderLock lock(folder_);
    if (const std::optional<fs::path> product = find()) return *product;
    for (int attempt = 0; attempt < kMaxBuilds; ++attempt) {
      if (const std::optional<fs::path> product = try_to_make(build)) return *product;
    }
    throw InputError(fmt::format("the sources of {} keep changing while it is built", file_name_));
  }

 private:
  fs::path product_of(const Paths& inputs) const {
    return folder_ / (key_of_contents(inputs) + "-" + file_name_);
  }

  std::optional<fs::path> try_to_make(const Build& build) const {
    const fs::path work = folder_ / "work";
    fs::remove_all(work);
    fs::create_directory(work);
    const fs::file_time_type start = fs::last_write_time(work);
    Paths inputs = build(work / file_name_);
    std::erase_if(inputs, [&](const fs::path& input) { return input.parent_path() == work; });
    fs::path product = product_of(inputs);

    std::ofstream list(work / "inputs", std::ios::binary);
    for (const fs::path& input : inputs) list << input.string() << kSeparator;
    list.close();
    if (!list) throw fs::filesystem_error("", std::error_code(errno, std::generic_category()));
    // The key would not be that of what was built, if a file was saved meanwhile.
    const fs::file_time_type end = fs::last_write_time(work / "inputs");
    const bool has_changed = std::ranges::any_of(inputs, [&](const fs::path& input) {
      std::error_code missing;
      const fs::file_time_type saved = fs::last_write_time(input, missing);
      return saved > start && saved <= end;
    });
    if (has_changed) return std::nullopt;
    fs::rename(work / file_name_, product);
    fs::rename(work / "inputs", folder_ / "inputs");
    fs::remove_all(work);
    return product;
  }

  fs::path folder_;
  std::string file_name_;
};

}  // namespace

fs::path cached(const std::vector<std::string>& recipe, const std::string& file_name,
                const Build& build) {
  const fs::path cache = cache_folder();
  const Entry entry(cache / key_of(fmt::format("{}\n{}", file_name, fmt::join(recipe, kSeparator))),
                    file_name);
  try {
    const std::optional<fs::path> product = entry.find();
    return product ? *product : entry.make(build);
  } catch (const fs::filesystem_error& error) {
    throw InputError(fmt::format("cannot write the cache of builds in {}: {}; set PQVP_CACHE_DIR",
                                 printable(cache.string()), error.code().message()));
  }
}

Paths prerequisites_in(std::string_view rule) {
  Paths files;
  std::string word;
  bool is_past_target = false;
  for (std::size_t at = 0; at <= rule.size(); ++at) {
    const std::string_view rest = rule.substr(at);
    if (rest.starts_with("\\ ") || rest.starts_with("\\#") || rest.starts_with("$$")) {
      word += rule[++at];
    } else if (!rest.empty() && rest[0] != ' ' && rest[0] != '\n' && !rest.starts_with("\\\n")) {
      word += rest[0];
    } else if (!word.empty()) {
      if (is_past_target) files.emplace_back(word);
      is_past_target |= word.ends_with(':');
      word.clear();
    }
  }
  return files;
}

}  // namespace pqvp
