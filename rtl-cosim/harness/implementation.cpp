#include "rtl-cosim/harness/implementation.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "models/common/errors.hpp"
#include "models/common/moved_block.hpp"
#include "models/plugin/frame.hpp"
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
  const auto frame = [&](std::unique_ptr<Block> block) {
    return type.is_users ? frame_users_block(std::move(block), type, settings) : std::move(block);
  };
  if (implementation == Implementation::Model) return frame(place(type.make_model(settings)));

  RtlBinding* bind = type.is_users ? bind_users_rtl : find_rtl_binding(type.name);
  if (bind == nullptr) {
    throw InputError(fmt::format("{} has no RTL; run it without --rtl and --lockstep", type.name));
  }
  const bool lockstep = implementation == Implementation::Lockstep;
  const RtlRequest request{type, settings, plugin, options, lockstep};
  std::unique_ptr<Block> rtl = bind(request);
  std::unique_ptr<Block> model = type.make_model ? type.make_model(settings) : nullptr;
  rtl->shape = model ? model->shape : BlockShape{rtl->shape.state, type.addresses};
  if (!lockstep) return frame(place(std::move(rtl)));
  return frame(make_lockstep(
      request.name(), place(std::move(rtl)), place(std::move(model)),
      {options.compares_cycles, type.job_tolerance, options.is_users_rtl || type.is_users,
       type.unchecked_bits, options.coverage, options.locate, type.refused_like}));
}

}  // namespace pqvp
