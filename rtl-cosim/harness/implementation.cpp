#include "rtl-cosim/harness/implementation.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "models/common/errors.hpp"
#include "rtl-cosim/harness/binding.hpp"
#include "rtl-cosim/lockstep/lockstep.hpp"

namespace pqvp {

std::filesystem::path find_plugin(std::string_view name,
                                  const std::filesystem::path& bundled_folder) {
  const std::string file = std::string(name) + ".so";
  const char* const preferred = std::getenv("PQVP_PLUGIN_PATH");
  std::error_code missing;
  if (preferred != nullptr && *preferred != '\0' &&
      std::filesystem::exists(std::filesystem::path(preferred) / file, missing)) {
    return std::filesystem::path(preferred) / file;
  }
  return bundled_folder / file;
}

std::unique_ptr<Block> make_block(const BlockType& type, const Settings& settings,
                                  Implementation implementation,
                                  const std::filesystem::path& plugin,
                                  const CosimOptions& options) {
  if (implementation == Implementation::Model) return type.make_model(settings);

  RtlBinding* bind = find_rtl_binding(type.name);
  if (bind == nullptr) {
    throw InputError(fmt::format("{} has no RTL; run it without --rtl and --lockstep", type.name));
  }
  const bool lockstep = implementation == Implementation::Lockstep;
  std::unique_ptr<Block> rtl = bind({type, settings, plugin, options, lockstep});
  std::unique_ptr<Block> model = type.make_model(settings);
  rtl->shape = model->shape;
  if (!lockstep) return rtl;
  return make_lockstep(type.name, std::move(rtl), std::move(model), options.compares_cycles,
                       type.job_tolerance);
}

}  // namespace pqvp
