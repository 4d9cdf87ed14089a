#include "tests/vp/tools/state/printed.hpp"

#include <sstream>

namespace pqvp::test {

Texts printed(const Session& session) {
  Texts values;
  std::istringstream lines(session.transcript);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with('$')) values.push_back(line.substr(line.find(" = ") + 3));
  }
  return values;
}

std::size_t occurrences(const Session& session, const std::string& text) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = session.transcript.find(text, at)) != std::string::npos; ++at) {
    ++count;
  }
  return count;
}

std::vector<Options> implementations_of(const std::string& blocks) {
  return {{}, {"--rtl", blocks}, {"--lockstep", blocks}};
}

}  // namespace pqvp::test
