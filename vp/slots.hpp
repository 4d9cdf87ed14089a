#pragma once

#include <memory>
#include <string>
#include <vector>

#include "rtl-cosim/slot.hpp"
#include "vp/config/platform_config.hpp"
#include "vp/options.hpp"

namespace pqvp {

struct Slot {
  std::string name;
  Implementation implementation = Implementation::Model;
  std::unique_ptr<Block> block;
};

std::string_view name_of(Implementation implementation);

// The platform's blocks, each filled as --rtl and --lockstep ask. Throws InputError.
std::vector<Slot> fill_slots(const PlatformConfig& config, const Options& options);

}  // namespace pqvp
