#pragma once

#include <optional>

#include "vp/build/build_cache.hpp"

// Builds plug-ins from sources, on first use. Everything here throws InputError.
namespace pqvp {

struct RtlSources {
  std::string instance;
  std::string block;  // What the plug-in says that it is for.
  Paths files;
  std::optional<std::string> top;  // By default that of a file list, or else `block`.
  std::vector<std::string> state;
  std::vector<std::string> parameters;  // Each is NAME=VALUE.
  std::string variant;                  // Follows `block` in the name of the plug-in's file.
};

// Each returns a single file that is no source as it is, since that is a built plug-in. Unless
// `is_quiet`, they say on standard error when they have to build.
std::filesystem::path rtl_plugin(const RtlSources& sources, bool is_quiet);
std::filesystem::path model_plugin(const std::string& instance, const Paths& files, bool is_quiet);

}  // namespace pqvp
