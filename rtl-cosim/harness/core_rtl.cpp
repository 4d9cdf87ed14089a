#include "rtl-cosim/harness/core_rtl.hpp"

#include "rtl-cosim/hart/rtl_core.hpp"

namespace pqvp {

CoreRtl::CoreRtl(const sc_core::sc_module_name& name, core::Core& core,
                 Implementation implementation, const std::filesystem::path& plugin,
                 const CosimOptions& options)
    : sc_module(name), core_(core) {
  if (implementation == Implementation::Model) return;
  rtl_ = std::make_unique<hart::RtlCore>(core.hart(), plugin,
                                         implementation == Implementation::Lockstep, options,
                                         std::vector<AddressRange>());
}

CoreRtl::~CoreRtl() = default;

u64 CoreRtl::compared() const { return rtl_ ? rtl_->compared() : 0; }

void CoreRtl::finish() {
  if (rtl_) rtl_->finish();
}

void CoreRtl::start_of_simulation() {
  if (!rtl_) return;
  rtl_->take_over();
  core_.substitute(rtl_.get());
}

}  // namespace pqvp
