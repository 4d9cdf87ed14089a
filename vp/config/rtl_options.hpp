#pragma once

#include "rtl-cosim/harness/options.hpp"
#include "vp/config/platform_config.hpp"

namespace pqvp {

enum class RtlOrigin : u8 {
  Bundled,         // Our RTL, as a bundled plug-in or built for the settings.
  BundledSources,  // Our file list, which the user has named.
  Replacement,     // Other RTL for a bundled block. It may lack our parameters.
  UsersBlock,
};

// What a block's table says about its RTL. Throws InputError.
CosimOptions rtl_options_of(const Section& section, RtlOrigin origin);

}  // namespace pqvp
