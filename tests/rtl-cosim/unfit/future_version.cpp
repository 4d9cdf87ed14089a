#include "rtl-cosim/plugin/abi.hpp"

extern "C" const pqvp::plugin::Api* pqvp_rtl_plugin() {
  static constexpr pqvp::plugin::Api kApi{.abi_version = pqvp::plugin::kAbiVersion + 1};
  return &kApi;
}
