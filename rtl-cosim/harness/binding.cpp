#include "rtl-cosim/harness/binding.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "models/common/errors.hpp"

namespace pqvp {
namespace {

const SettingSpec& spec_of(const BlockType& type, std::string_view key) {
  const auto found = std::ranges::find(type.settings, key, &SettingSpec::key);
  if (found == type.settings.end()) throw std::logic_error(fmt::format("no setting {}", key));
  return *found;
}

std::string spell(const SettingSpec& spec, u64 value) {
  if (spec.unit == Unit::Choice && value < spec.choices.size()) return spec.choices[value];
  if (spec.unit == Unit::Flag) return value != 0 ? "true" : "false";
  return std::to_string(value);
}

void require_between(const RtlRequest& request, std::string_view key, u64 low, u64 high,
                     std::string_view why) {
  const SettingSpec& spec = spec_of(request.type, key);
  const u64 value = request.value_of(key);
  const u64 nearest = std::clamp(value, low, high);
  if (value == nearest) return;
  throw InputError(fmt::format(
      "{0}.{1} = {2} exists only in the model{4}{5}; use --set {0}.{1}={3}, or run {0} without "
      "--rtl and --lockstep",
      request.name(), key, spell(spec, value), spell(spec, nearest),
      why.empty() ? "" : ", because ", why));
}

}  // namespace

u64 RtlRequest::value_of(std::string_view key) const {
  const auto found = settings.find(key);
  return found == settings.end() ? spec_of(type, key).initial : found->second;
}

void RtlRequest::require_default(std::string_view key) const {
  const u64 initial = spec_of(type, key).initial;
  require_between(*this, key, initial, initial, "");
}

void RtlRequest::require_defaults_if_ours() const {
  if (options.is_users_rtl) return;
  for (const SettingSpec& spec : type.settings) {
    const u64 value = value_of(spec.key);
    if (spec.parameter.empty()) require_default(spec.key);
    if (value == spec.initial) continue;
    // Loading checks the plug-in for each of the options' parameters.
    const std::string parameter = fmt::format("{}={}", spec.parameter, value);
    if (std::ranges::count(options.parameters, parameter) != 0) continue;
    throw InputError(
        fmt::format("{0}.{1} = {2} needs a plug-in that was built with -G{3}; give one, and list "
                    "{3} in CosimOptions::parameters",
                    name(), spec.key, value, parameter));
  }
}

void RtlRequest::require_at_most(std::string_view key, u64 limit, std::string_view why) const {
  require_between(*this, key, 0, limit, why);
}

void RtlRequest::require_at_least(std::string_view key, u64 limit, std::string_view why) const {
  require_between(*this, key, limit, ~u64{0}, why);
}

std::unique_ptr<RtlInstance> RtlRequest::load() const {
  return std::make_unique<RtlInstance>(type.is_users ? "" : type.name, plugin, options);
}

void RtlRequest::require_plain_state(const RtlInstance& rtl) const {
  if (!rtl.has_state() || !type.make_model) return;
  const std::size_t words = type.make_model(settings)->save_state().size();
  if (rtl.state_words() != words) {
    rtl.refuse(fmt::format("the model has {} words of state, and its STATE has {}", words,
                           rtl.state_words()));
  }
}

}  // namespace pqvp
