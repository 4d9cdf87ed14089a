#pragma once

#include <string_view>

#include "models/common/block.hpp"
#include "models/common/leaks/shadow_memory.hpp"
#include "models/common/leaks/value.hpp"

namespace pqvp::leaks {

// Where the rules report a leak.
class Reporter {
 public:
  virtual ~Reporter() = default;

  // The current instruction shows `what`, which is a leak if `secret` has any bit set.
  void require_public(u32 secret, std::string_view what) {
    if (secret != 0) report(what);
  }

 private:
  virtual void report(std::string_view what) = 0;
};

// What a block's rules work with. All of it outlives them.
struct Context {
  // What firmware would read through the block's memory target.
  void read(u32 address, std::span<u8> data) const {
    block.memory_target()->debug_transfer(Access::Read, address, data);
  }

  Block& block;
  const Settings& settings;
  const ShadowMemory& shadow;
  Reporter& findings;
};

// An instruction for a block.
struct Offload {
  OffloadRequest request() const { return {instruction, {a.word, b.word, c.word}}; }

  u32 instruction;
  Value a;
  Value b;
  Value c;
  bool traps = false;  // Known only once the block has taken it.
};

// How secrets pass through a block. The rules see it only from outside, so they hold for its model
// and its RTL alike.
class BlockRules {
 public:
  virtual ~BlockRules() = default;

  // These come before an offer or a store outside RAM, either of which may yet be refused. They
  // return whether it is this block's.
  virtual bool check_offload(const Offload& /*offload*/) { return false; }
  virtual bool check_store(u32 /*address*/, Value /*data*/) { return false; }
  // The block has taken it. The first returns the secret bits of the result, or of mtval.
  virtual u32 follow_offload(const Offload& /*offload*/) { return 0; }
  virtual void follow_store(u32 /*address*/, u32 /*size*/, Value /*data*/) {}

  // Returns the secret bits of a load outside RAM, which are none unless it is from this block.
  virtual u32 follow_load(u32 /*address*/, u32 /*size*/) { return 0; }

  // The block has made this transfer in its own time.
  virtual void follow_dma(Access /*access*/, u32 /*address*/, u32 /*size*/) {}
  // The simulator has written these bytes for the firmware.
  virtual void host_wrote(u32 /*address*/, u32 /*size*/) {}
};

}  // namespace pqvp::leaks
