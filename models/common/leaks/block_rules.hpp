#pragma once

#include <string>
#include <string_view>
#include <vector>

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
  // False for the second set of rules that --check-uninitialised makes, whose "secret" bits are the
  // uninitialised ones.
  bool is_of_secrets = true;
};

// An instruction for a block.
struct Offload {
  OffloadRequest request() const { return {instruction, {a.word, b.word, c.word}}; }
  // How many secret bits it has in `operands`, a set of kRs1, kRs2 and kRs3.
  u64 secret_bits_in(u8 operands) const {
    const auto in = [operands](u8 which, Value value) {
      return (operands & which) != 0 ? static_cast<u64>(std::popcount(value.secret)) : 0;
    };
    return in(kRs1, a) + in(kRs2, b) + in(kRs3, c);
  }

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

// Secret bits in one part of a block's state.
struct HeldSecret {
  // The part takes more bits, and may keep those that it has.
  void add(u64 more, u32 by) {
    bits += more;
    if (more != 0) writer = by;
  }
  // The part is overwritten.
  void set(u64 now, u32 by) {
    bits = now;
    writer = by;
  }
  // The same, with the current writer and origin.
  void add(u64 more, const ShadowMemory& shadow) {
    if (more != 0) origin = shadow.origins().join(bits != 0 ? origin : kNoOrigin, shadow.origin());
    add(more, shadow.writer());
  }
  void set(u64 now, const ShadowMemory& shadow) {
    origin = shadow.origin();
    set(now, shadow.writer());
  }

  std::string state;  // The part's name.
  u64 bits = 0;
  u32 writer = 0;             // What ShadowMemory::writer() was when they were put there.
  Origin origin = kNoOrigin;  // Only OriginRules set it.
};

// Rules that also know what their block still holds, for --check-wiping. A block whose rules do not
// is taken to hold every secret that it has been given since its reset.
class WipingRules : public BlockRules {
 public:
  // A part may be listed several times, or with no bits. Leave out the block's memory windows,
  // which the shadow memory covers.
  virtual std::vector<HeldSecret> held_secrets() const = 0;
  // A reset makes new rules. They take over here what the reset leaves in the block.
  virtual void keep_over_reset(const WipingRules& /*old*/) {}
};

// Rules that also follow where each secret has come from. Before each call, ShadowMemory::origin()
// is that of the operands. They add those of the state and the memory that the block reads, and
// what they then report, return or write has that origin. With other rules, all of that has the
// origin of everything that the block has been given since its reset.
class OriginRules : public WipingRules {};

}  // namespace pqvp::leaks
