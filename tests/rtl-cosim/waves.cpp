#include "tests/rtl-cosim/waves.hpp"

#include <fstapi.h>

#include <memory>
#include <stdexcept>

namespace pqvp::test {
namespace {

constexpr u64 kTicksPerNanosecond = 10;

std::map<std::string, u32> read_hierarchy(void* reader) {
  constexpr std::size_t kOuterScopes = 2;  // Verilator's root, and the top module.
  std::map<std::string, u32> handles;
  std::vector<std::string> scopes;
  while (const fstHier* entry = fstReaderIterateHier(reader)) {
    if (entry->htyp == FST_HT_SCOPE) scopes.emplace_back(entry->u.scope.name);
    if (entry->htyp == FST_HT_UPSCOPE && !scopes.empty()) scopes.pop_back();
    if (entry->htyp != FST_HT_VAR || scopes.size() < kOuterScopes) continue;
    std::string path;
    for (std::size_t i = kOuterScopes; i < scopes.size(); ++i) path += scopes[i] + ".";
    const std::string name = entry->u.var.name;
    handles[path + name.substr(0, name.find(' '))] = entry->u.var.handle;
  }
  return handles;
}

}  // namespace

Waves::Waves(const std::filesystem::path& file) {
  const std::unique_ptr<void, void (*)(void*)> reader(fstReaderOpen(file.c_str()), fstReaderClose);
  if (!reader) throw std::runtime_error(file.string() + " is not an FST file");
  if (fstReaderGetTimescale(reader.get()) != -10) throw std::runtime_error("a tick is not 100 ps");
  handles_ = read_hierarchy(reader.get());
  last_cycle_ = fstReaderGetEndTime(reader.get()) / kTicksPerNanosecond;

  fstReaderSetFacProcessMaskAll(reader.get());
  const auto note = [](void* self, u64 time, fstHandle handle, const unsigned char* value) {
    static_cast<Waves*>(self)->changes_[handle][time] = reinterpret_cast<const char*>(value);
  };
  fstReaderIterBlocks(reader.get(), note, this, nullptr);
  for (const auto& [time, level] : changes_.at(handles_.at("clk_i"))) {
    if (level == "1") cycles_.push_back(time / kTicksPerNanosecond);
  }
}

std::vector<std::string> Waves::names() const {
  std::vector<std::string> names;
  names.reserve(handles_.size());
  for (const auto& entry : handles_) names.push_back(entry.first);
  return names;
}

u64 Waves::at(const std::string& signal, u64 cycle) const {
  const std::map<u64, std::string>& changes = changes_.at(handles_.at(signal));
  const auto later = changes.upper_bound(cycle * kTicksPerNanosecond);
  if (later == changes.begin()) throw std::runtime_error(signal + " has no value yet");
  return std::stoull(std::prev(later)->second, nullptr, 2);
}

}  // namespace pqvp::test
