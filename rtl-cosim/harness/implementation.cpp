#include "rtl-cosim/harness/implementation.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "models/common/errors.hpp"
#include "models/common/moved_block.hpp"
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
  const auto place = [&settings](std::unique_ptr<Block> block) {
    const auto address = settings.find("address");
    if (address == settings.end()) return block;
    return move_block(std::move(block), static_cast<u32>(address->second));
  };
  if (implementation == Implementation::Model) return place(type.make_model(settings));

  RtlBinding* bind = find_rtl_binding(type.name);
  if (bind == nullptr) {
    throw InputError(fmt::format("{} has no RTL; run it without --rtl and --lockstep", type.name));
  }
  const bool lockstep = implementation == Implementation::Lockstep;
  const RtlRequest request{type, settings, plugin, options, lockstep};
  std::unique_ptr<Block> rtl = bind(request);
  std::unique_ptr<Block> model = type.make_model(settings);
  rtl->shape = model->shape;
  if (!lockstep) return place(std::move(rtl));
  return make_lockstep(request.name(), place(std::move(rtl)), place(std::move(model)),
                       options.compares_cycles, type.job_tolerance);
}

}  // namespace pqvp
