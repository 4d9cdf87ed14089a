#pragma once

#include <map>

#include "models/common/leaks/shadow_memory.hpp"
#include "models/core/hart/hart_state.hpp"
#include "vp/config/memory_map.hpp"
#include "vp/host/console.hpp"
#include "vp/tools/leaks/stack_traces.hpp"

namespace pqvp::leaks {

// The secret bits of a word, and where they come from. It has an origin only if it has such bits.
struct Tracked {
  u32 secret = 0;
  Origin origin = kNoOrigin;
};

// The shadow of the core's registers and of memory. Secrets have one plane and uninitialised bits
// have another. The same rules serve both, and call the bits of either "secret".
class Plane {
 public:
  enum class Subject : u8 { Secrets, Uninitialised };

  Plane(Subject what, const PlatformConfig& config)
      : subject(what), memory(memory_map(config), ram_of(config).base) {}

  Tracked result(u32 secret, Origin a, Origin b = kNoOrigin) const {
    return {secret, secret != 0 ? memory.origins().join(a, b) : kNoOrigin};
  }

  // These give the same origin for the same arguments.
  Origin origin_at(Source::Kind kind, Site site);
  Origin origin_of_variable(const std::string& name);

  // For a hint at `site` that sets the bits of some bytes, or else clears them. Warns unless they
  // are all in memory, and returns how many are.
  u32 follow_mark(AddressRange range, bool sets, Site site, Console& console);

  std::vector<Source> sources_of(Origin origin, StackTraces& traces) const;

  const Subject subject;
  std::array<Tracked, core::kDiscardRegister + 1> registers{};
  ShadowMemory memory;

 private:
  struct Record {
    Source::Kind kind = Source::Kind::Unknown;
    Site site = CallStack::kNoCaller;
    std::string symbol;

    auto operator<=>(const Record&) const = default;
  };

  Origin origin_of(const Record& record);

  std::map<Record, Origin> origins_;
  std::map<Origin, const Record*> records_;
};

}  // namespace pqvp::leaks
