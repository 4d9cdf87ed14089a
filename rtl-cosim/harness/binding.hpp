#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "models/common/block.hpp"
#include "rtl-cosim/harness/rtl_instance.hpp"

namespace pqvp {

// What a binding is asked to build. Each `require_` function throws InputError, with a remedy, for
// a setting that the RTL would otherwise silently ignore.
struct RtlRequest {
  const BlockType& type;
  const Settings& settings;
  const std::filesystem::path& plugin;
  const CosimOptions& options;
  bool for_lockstep = false;

  const std::string& name() const {
    return options.instance.empty() ? type.name : options.instance;
  }

  // The default, if the settings leave it out.
  u64 value_of(std::string_view key) const;
  void require_default(std::string_view key) const;
  // For every setting, unless the RTL is a user's.
  void require_defaults_if_ours() const;
  void require_at_most(std::string_view key, u64 limit, std::string_view why = "") const;
  void require_at_least(std::string_view key, u64 limit, std::string_view why = "") const;

  std::unique_ptr<RtlInstance> load() const;
  // For RTL whose STATE, if it lists any, is word for word the block's saved state.
  void require_plain_state(const RtlInstance& rtl) const;
};

// Checks the settings and puts a block's transactors on the pins of its RTL. BLOCK/binding.cpp
// defines one as pqvp::BLOCK::bind_rtl.
using RtlBinding = std::unique_ptr<Block>(const RtlRequest&);

// For a coprocessor or a peripheral that a platform file declares.
RtlBinding bind_users_rtl;

// Null if the block has no RTL.
RtlBinding* find_rtl_binding(std::string_view block);

}  // namespace pqvp
