#include "vp/files/run_files.hpp"

#include <fmt/format.h>

#include "models/common/errors.hpp"
#include "vp/files/streams.hpp"
#include "vp/text/text.hpp"

namespace pqvp {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kFirmwareHasIt = "it is also a file of the firmware; give another name";

// Pipes and devices do not count, because writing to them replaces nothing.
bool is_same_file(const fs::path& a, const fs::path& b) {
  std::error_code error;
  if (fs::exists(a, error)) return fs::is_regular_file(a, error) && fs::equivalent(a, b, error);
  return !a.empty() && a == b;
}

// The real path of a file, or an empty path for a pipe or a device.
fs::path stored_file(const fs::path& path) {
  std::error_code error;
  return fs::exists(path, error) && !fs::is_regular_file(path, error) ? "" : real_path(path);
}

}  // namespace

RunFiles::RunFiles() {
  const char* const labels[] = {"standard input", "standard output", "standard error"};
  for (int stream = 0; stream < 3; ++stream) {
    claims_.push_back({.label = labels[stream],
                       .real = stored_file(fmt::format("/proc/self/fd/{}", stream)),
                       .writes = stream != 0,
                       .is_stream = true});
  }
}

void RunFiles::add_input(std::string_view what, const fs::path& path) {
  add({.label = fmt::format("{} {}", what, printable(path.string())), .real = stored_file(path)});
}

OutputFile& RunFiles::add_output(std::string_view what, const fs::path& path,
                                 OutputFile::Writer writer) {
  OutputFile& output = outputs_.emplace_back(path, writer);
  add({.label = fmt::format("{} {}", what, printable(path.string())),
       .real = stored_file(path),
       .writes = true,
       .is_stream = output.is_written_in_place(),
       .output = &output});
  return output;
}

void RunFiles::add(Claim claim) {
  for (const Claim& other : claims_) {
    // Outputs may share a stream, because each only appends to it.
    const bool share_stream = claim.is_stream && other.is_stream && other.writes;
    if (share_stream || !(claim.writes || other.writes)) continue;
    if (!is_same_file(claim.real, other.real)) continue;
    throw InputError(
        fmt::format("{} would overwrite an input or another output ({}); give another name",
                    (claim.writes ? claim : other).label, (claim.writes ? other : claim).label));
  }
  claims_.push_back(std::move(claim));
}

std::optional<std::string> RunFiles::note_firmware_use(const std::string& name,
                                                       const fs::path& path, Use use) {
  const fs::path real = stored_file(path);
  if (real.empty()) return std::nullopt;
  for (const Claim& claim : claims_) {
    if (!is_same_file(real, claim.real)) continue;
    if (claim.is_stream && claim.writes && names_stream(name)) continue;
    if (claim.output != nullptr) {
      claim.output->fail(kFirmwareHasIt);
      firmware_met_an_output_ = true;
    }
    if (claim.output != nullptr || use == Use::Change) return "it is also " + claim.label;
  }
  // Firmware may not change a file under a second name, since it cannot know that both names are
  // the same file.
  if (const auto other = use == Use::Change ? other_name(name, real) : std::nullopt) {
    return fmt::format("it has used the same file as '{}'", printable(*other));
  }
  firmware_names_[real].insert(name);
  return std::nullopt;
}

std::optional<std::string> RunFiles::other_name(const std::string& name,
                                                const fs::path& real) const {
  // Two real paths name one file only if it has hard links, so only then are all files compared.
  std::error_code error;
  const bool has_hard_links = fs::hard_link_count(real, error) > 1 && !error;
  auto [first, last] = firmware_names_.equal_range(real);
  if (has_hard_links)
    std::tie(first, last) = std::pair(firmware_names_.begin(), firmware_names_.end());
  for (; first != last; ++first) {
    if (!is_same_file(real, first->first)) continue;
    for (const std::string& known : first->second) {
      if (known != name) return known;
    }
  }
  return std::nullopt;
}

void RunFiles::keep_for_firmware(const fs::path& path) {
  std::error_code error;
  if (!fs::exists(path, error)) return;
  for (const Claim& claim : claims_) {
    if (claim.output != nullptr && !claim.is_stream && is_same_file(path, claim.real)) {
      claim.output->fail(kFirmwareHasIt);
    }
  }
}

}  // namespace pqvp
