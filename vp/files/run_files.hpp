#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "vp/files/output_file.hpp"

namespace pqvp {

// Every file of a run: pqvp's inputs and outputs, the standard streams, and the firmware's own. It
// sees to it that no output replaces an input or another output, however either is named.
class RunFiles {
 public:
  enum class Use { Read, Change };

  RunFiles();

  // These two throw InputError. `what` names the file's role in messages, such as "--stats".
  void add_input(std::string_view what, const std::filesystem::path& path);
  OutputFile& add_output(std::string_view what, const std::filesystem::path& path,
                         OutputFile::Writer writer = OutputFile::Writer::Appends);
  std::deque<OutputFile>& outputs() { return outputs_; }

  // The firmware is about to use the file at `path`, which it calls `name`. Returns why it may not.
  // If that file is an output of pqvp, the output fails too.
  std::optional<std::string> note_firmware_use(const std::string& name,
                                               const std::filesystem::path& path, Use use);
  bool firmware_met_an_output() const { return firmware_met_an_output_; }
  // Fails any output that would replace the file at `path`, because it may be the firmware's.
  void keep_for_firmware(const std::filesystem::path& path);

 private:
  struct Claim {
    std::string label;
    std::filesystem::path real;
    bool writes = false;
    bool is_stream = false;
    OutputFile* output = nullptr;
  };

  void add(Claim claim);
  std::optional<std::string> other_name(const std::string& name,
                                        const std::filesystem::path& real) const;

  std::vector<Claim> claims_;
  std::deque<OutputFile> outputs_;
  // The names that the firmware has used for each real path.
  std::map<std::filesystem::path, std::set<std::string>> firmware_names_;
  bool firmware_met_an_output_ = false;
};

}  // namespace pqvp
