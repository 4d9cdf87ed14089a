#include "rtl-cosim/slot.hpp"

#include <fmt/core.h>

#include "models/common/errors.hpp"
#include "rtl-cosim/binding.hpp"
#include "rtl-cosim/lockstep.hpp"

namespace pqvp {
namespace {

std::string spell(const SettingSpec& spec, u64 value) {
  if (spec.unit == Unit::Choice && value < spec.choices.size()) return spec.choices[value];
  if (spec.unit == Unit::Flag) return value != 0 ? "true" : "false";
  return std::to_string(value);
}

// No setting reaches a plug-in, so running with any but the default would silently ignore it.
void require_default_settings(const BlockType& type, const Settings& settings) {
  for (const SettingSpec& spec : type.settings) {
    const auto found = settings.find(spec.key);
    if (found == settings.end() || found->second == spec.initial) continue;
    throw InputError(fmt::format(
        "{0}.{1} = {2} exists only in the model; use --set {0}.{1}={3}, or run {0} without --rtl "
        "and --lockstep",
        type.name, spec.key, spell(spec, found->second), spell(spec, spec.initial)));
  }
}

}  // namespace

std::unique_ptr<Block> fill_slot(const BlockType& type, const Settings& settings,
                                 Implementation implementation,
                                 const std::filesystem::path& plugin) {
  if (implementation == Implementation::Model) return type.make_model(settings);

  RtlBinding* bind = find_rtl_binding(type.name);
  if (bind == nullptr) {
    throw InputError(fmt::format("{} has no RTL; run it without --rtl and --lockstep", type.name));
  }
  require_default_settings(type, settings);
  auto instance = std::make_unique<RtlInstance>(type.name, plugin);
  if (implementation == Implementation::Rtl) return bind(std::move(instance));

  std::unique_ptr<Block> model = type.make_model(settings);
  if (const std::size_t words = model->save_state().size(); instance->state_words() != words) {
    instance->refuse(fmt::format("lockstep compares {} words of state, and its STATE has {}", words,
                                 instance->state_words()));
  }
  return make_lockstep(type.name, bind(std::move(instance)), std::move(model));
}

}  // namespace pqvp
