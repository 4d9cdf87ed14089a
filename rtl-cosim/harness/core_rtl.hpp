#pragma once

#include "models/core/core.hpp"
#include "rtl-cosim/harness/implementation.hpp"

namespace pqvp {

namespace hart {
class RtlCore;
}

// Runs a Core's instructions on its RTL, or in lockstep, from the start. The Core keeps its
// sockets.
class CoreRtl final : public sc_core::sc_module {
 public:
  // Throws InputError if the plug-in does not fit.
  CoreRtl(const sc_core::sc_module_name& name, core::Core& core, Implementation implementation,
          const std::filesystem::path& plugin, const CosimOptions& options = {});
  ~CoreRtl() override;

  // How many instructions lockstep has compared.
  u64 compared() const;
  // After a run that has ended normally. Throws Mismatch if the cycle counts differ.
  void finish();

 private:
  void start_of_simulation() override;

  core::Core& core_;
  std::unique_ptr<hart::RtlCore> rtl_;
};

}  // namespace pqvp
