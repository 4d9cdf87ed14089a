#pragma once

#include <array>
#include <memory>

#include "vp/tools/leaks/findings.hpp"
#include "vp/tools/leaks/shadow_memory.hpp"
#include "vp/tools/leaks/value.hpp"

namespace pqvp::leaks {

// What the rules work with. All of it outlives them.
struct Context {
  Platform& platform;
  const PlatformConfig& config;
  const ShadowMemory& shadow;
  Findings& findings;
};

// An instruction for a block.
struct Offload {
  OffloadRequest request() const { return {instruction, {a.word, b.word, c.word}}; }

  u32 instruction;
  Value a;
  Value b;
  Value c;
};

// How secrets pass through a block with instructions. It sees the block only from outside, so it
// holds for every filling.
class OffloadRules {
 public:
  virtual ~OffloadRules() = default;

  // Before the offer, which may be rejected. Returns whether the instruction is this block's.
  virtual bool check(const Offload& offload) = 0;
  // The block has done it. Returns the secret bits of its result.
  virtual u32 follow(const Offload& offload) = 0;
};

// The same for a block with addresses, for the stores outside RAM.
class StoreRules {
 public:
  virtual ~StoreRules() = default;

  // Before the store, which may fail. Returns whether the address is this block's.
  virtual bool check(u32 address, Value data) = 0;
  virtual void follow(u32 address, u32 size, Value data) = 0;
  virtual void host_wrote(u32 /*address*/, u32 /*size*/) {}
};

std::unique_ptr<OffloadRules> make_cache_rules(const Context& context);
std::unique_ptr<OffloadRules> make_tyrca_rules(const Context& context);
std::unique_ptr<OffloadRules> make_vector_rules(const Context& context);
std::unique_ptr<StoreRules> make_csram_rules(const Context& context);
std::unique_ptr<StoreRules> make_mckeycutter_rules(const Context& context);

}  // namespace pqvp::leaks
