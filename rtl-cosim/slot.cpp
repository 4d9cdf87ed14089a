#include "rtl-cosim/slot.hpp"

#include <fmt/core.h>

#include "models/common/errors.hpp"
#include "rtl-cosim/binding.hpp"
#include "rtl-cosim/lockstep.hpp"

namespace pqvp {

std::unique_ptr<Block> fill_slot(const BlockType& type, const Settings& settings,
                                 Implementation implementation,
                                 const std::filesystem::path& plugin) {
  if (implementation == Implementation::Model) return type.make_model(settings);

  RtlBinding* bind = find_rtl_binding(type.name);
  if (bind == nullptr) {
    throw InputError(fmt::format("{} has no RTL; run it without --rtl and --lockstep", type.name));
  }
  const bool lockstep = implementation == Implementation::Lockstep;
  std::unique_ptr<Block> rtl = bind({type, settings, plugin, lockstep});
  if (!lockstep) return rtl;
  return make_lockstep(type.name, std::move(rtl), type.make_model(settings));
}

}  // namespace pqvp
