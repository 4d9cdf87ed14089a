#include "vp/config/implementations.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "models/common/errors.hpp"
#include "models/core/hart/timing.hpp"
#include "vp/build/plugins.hpp"
#include "vp/cli/installation.hpp"
#include "vp/config/rtl_options.hpp"
#include "vp/tasks/task_pointer.hpp"
#include "vp/text/text.hpp"

namespace pqvp {
namespace {

bool is_users(const Section& section) {
  return section.type->kind == InstanceType::Kind::UsersBlock;
}
bool has_model(const Section& section) {
  return !is_users(section) || !section.words("model").empty();
}

// Returns what the block lacks for that choice, if anything.
std::string_view lack_of(const Section& section, const Choice& choice) {
  if (choice.implementation != Implementation::Rtl && !has_model(section)) return "model";
  if (choice.implementation != Implementation::Model && is_users(section) && choice.rtl.empty())
    return "rtl";
  return "";
}

void require_means(const Section& section, const Choice& choice) {
  const std::string_view key = lack_of(section, choice);
  if (key.empty()) return;
  throw InputError(
      fmt::format("{0} has no {1}; set {0}.{2}", section.name, key == "rtl" ? "RTL" : key, key));
}

// "all" leaves out the blocks that lack the means.
Choice choose_unnamed(const Section& section, Implementation for_all) {
  Choice choice{for_all, section.words("rtl")};
  if (for_all != Implementation::Model && lack_of(section, choice).empty()) return choice;
  const u64 stated = section.values.at("implementation");
  choice.implementation = stated != kUnset     ? static_cast<Implementation>(stated)
                          : has_model(section) ? Implementation::Model
                                               : Implementation::Rtl;
  section.blame("implementation", [&] { require_means(section, choice); });
  return choice;
}

void choose_named(const std::string& request, Implementation implementation,
                  const PlatformConfig& config, Choices& choices) {
  const std::size_t equals = request.find('=');
  const std::string_view name = trim(std::string_view(request).substr(0, equals));
  std::vector<std::string> names;
  for (const Section& section : config.sections()) {
    if (section.can_have_rtl()) names.push_back(section.name);
  }
  if (std::ranges::find(names, name) == names.end()) {
    throw InputError(
        fmt::format("'{}' is not a block with RTL; {}", printable(name), suggest(name, names)));
  }
  const Section& section = config.section(name);
  if (!section.enabled()) throw InputError(config.explain_absence(section.name));
  Choice& choice = choices[section.name];
  if (choice.implementation != Implementation::Model && choice.implementation != implementation) {
    throw InputError(section.name + " is under both --rtl and --lockstep; choose one");
  }
  choice = {implementation, section.words("rtl")};
  if (equals != std::string::npos) {
    choice.rtl = {rtl_path(request.substr(equals + 1), std::filesystem::current_path())};
  }
  require_means(section, choice);
}

void require_sense(const Choices& choices, const PlatformConfig& config, const Options& options) {
  const auto timing = static_cast<core::TimingModel>(config.value("core", "timing"));
  if (choices.at("core").implementation != Implementation::Model &&
      timing != core::TimingModel::Cv32e40p) {
    throw InputError(
        "core.timing = single-cycle exists only in the model; use --set core.timing=cv32e40p, or "
        "name the other blocks alone");
  }
  const std::pair<const char*, bool> model_only[] = {
      {"--gdb", options.gdb_port.has_value()},
      {"pqvp.Machine", options.control.has_value()},
      {"--tasks", options.tasks && options.tasks != kNoTasks},
      {"--coverage", options.coverage.has_value()},
      {"--check-uninitialised", options.check_uninitialised},
      {"--trace", options.trace.has_value()},
      {"--profile", options.profile.has_value()},
      {"--flame-graph", options.flame_graph.has_value()},
      {"--check-leaks", options.check_leaks},
      {"--check-wiping", !options.wiped_regions.empty()}};
  for (const auto& [name, given] : model_only) {
    if (given && choices.at("core").implementation != Implementation::Model) {
      throw InputError(fmt::format("{} needs the core's model; name the other blocks alone{}", name,
                                   config.section("core").origins.contains("implementation")
                                       ? ", with --set core.implementation=model"
                                       : ""));
    }
  }
  const bool has_rtl = std::ranges::any_of(choices, [](const auto& entry) {
    return entry.second.implementation != Implementation::Model;
  });
  const std::pair<const char*, bool> dependents[] = {
      {"--rtl-from", options.rtl_from.has_value()},
      {"--waves", options.waves.has_value()},
      {"--stalls", options.stall_seed.has_value()},
      {"--ignore-cycles", options.ignore_cycles},
      {"a word that starts with +", !options.plusargs.empty()}};
  for (const auto& [name, given] : dependents) {
    if (given && !has_rtl) {
      throw InputError(fmt::format("{} acts on RTL; choose some with --rtl or --lockstep", name));
    }
  }
}

RtlOrigin origin_of(const Section& section, const Choice& choice) {
  if (is_users(section)) return RtlOrigin::UsersBlock;
  if (choice.rtl.size() > 1) return RtlOrigin::Replacement;
  const std::string& block = section.type->name;
  const std::filesystem::path file = choice.rtl.empty()
                                         ? find_plugin(block, Bundle::plugins().folder())
                                         : std::filesystem::path(choice.rtl[0]);
  const auto is_in = [&](const Bundle& bundle) {
    std::error_code missing;
    return file == bundle.path_of(block) || equivalent(file, bundle.path_of(block), missing);
  };
  if (is_in(Bundle::plugins())) return RtlOrigin::Bundled;
  return is_in(Bundle::rtl(".f")) ? RtlOrigin::BundledSources : RtlOrigin::Replacement;
}

// Our RTL with other parameters is called BLOCK+NAME=VALUE.so. A study's worker has no sources, and
// finds it by that name among the bundled plug-ins.
std::filesystem::path bundled_plugin(const Section& section, bool is_quiet) {
  const std::string& block = section.type->name;
  RtlSources sources{
      .instance = section.name, .block = block, .files = {Bundle::rtl(".f").path_of(block)}};
  for (const std::string& parameter : rtl_options_of(section, RtlOrigin::Bundled).parameters) {
    const std::string name = parameter.substr(0, parameter.find('='));
    if (std::ranges::count(section.specs, name, &SettingSpec::parameter) == 0) continue;
    sources.parameters.push_back(parameter);
    sources.variant += "+" + parameter;
  }
  std::filesystem::path ready = Bundle::plugins().folder() / (block + sources.variant + ".so");
  std::error_code missing;
  if (sources.variant.empty() || exists(ready, missing)) return ready;
  return rtl_plugin(sources, is_quiet);
}

}  // namespace

std::string_view name_of(Implementation implementation) {
  constexpr std::string_view kNames[] = {"model", "rtl", "lockstep"};
  return kNames[static_cast<std::size_t>(implementation)];
}

// A choice for a named block takes precedence over "all".
Choices choose_implementations(const PlatformConfig& config, const Options& options) {
  Choices choices;
  Implementation for_all = Implementation::Model;
  for (const Implementation implementation : {Implementation::Rtl, Implementation::Lockstep}) {
    const bool is_rtl = implementation == Implementation::Rtl;
    for (const std::string& request : is_rtl ? options.rtl : options.lockstep) {
      try {
        if (request != "all") {
          choose_named(request, implementation, config, choices);
        } else if (for_all == Implementation::Rtl && !is_rtl) {
          throw InputError("--rtl all is given too; choose one");
        } else {
          for_all = implementation;
        }
      } catch (const InputError& error) {
        throw InputError(
            fmt::format("--{} {}: {}", name_of(implementation), printable(request), error.what()));
      }
    }
  }
  for (const Section& section : config.sections()) {
    if (!section.can_have_rtl() || !section.enabled() || choices.contains(section.name)) continue;
    choices[section.name] = choose_unnamed(section, for_all);
  }
  require_sense(choices, config, options);
  return choices;
}

std::pair<std::string, Choice> choose_for_verification(const PlatformConfig& config,
                                                       const std::string& request) {
  Choices choices;
  choose_named(request, Implementation::Lockstep, config, choices);
  return *choices.begin();
}

std::filesystem::path plugin_for(const Section& section, const Choice& choice, bool is_quiet) {
  if (choice.rtl.empty()) {
    return origin_of(section, choice) == RtlOrigin::Bundled
               ? bundled_plugin(section, is_quiet)
               : find_plugin(section.type->name, Bundle::plugins().folder());
  }
  return rtl_plugin({.instance = section.name,
                     .block = is_users(section) ? section.name : section.type->name,
                     .files = {choice.rtl.begin(), choice.rtl.end()},
                     .top = section.word("top"),
                     .state = section.words("state"),
                     .parameters = rtl_options_for(section, choice).parameters},
                    is_quiet);
}

CosimOptions rtl_options_for(const Section& section, const Choice& choice) {
  return rtl_options_of(section, origin_of(section, choice));
}

}  // namespace pqvp
