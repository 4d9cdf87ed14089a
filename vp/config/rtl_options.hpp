#pragma once

#include "rtl-cosim/harness/options.hpp"
#include "vp/config/platform_config.hpp"

namespace pqvp {

// What a block's table says about its RTL. Throws InputError.
CosimOptions rtl_options_of(const Section& section);

}  // namespace pqvp
