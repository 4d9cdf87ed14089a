#pragma once

#include <string>

#include "rtl-cosim/lockstep/difference.hpp"
#include "rtl-cosim/lockstep/lockstep.hpp"

namespace pqvp {

// The two implementations of a block in lockstep, which its comparers share.
struct Sides {
  template <typename Rtl, typename Model>
  [[noreturn]] void differ(std::string_view what, const Rtl& of_rtl, const Model& of_model) const {
    report_difference(name, what, of_rtl, of_model);
  }
  void compare_state() const;
  void cover(const Transaction& transaction) const {
    if (rules.coverage != nullptr) rules.coverage->sample(transaction);
  }
  // Copies the bits of a loaded register that depend on timing into the model's bytes.
  void take_unchecked_bits(u32 address, std::span<const u8> of_rtl, std::span<u8> of_model) const;
  bool model_would_load(u32 address, std::span<const u8> bytes) const;
  // Whether a debug access to a cache must be an ordinary one, since its lines are out of reach.
  bool has_hidden_lines() const {
    return model->shape.is_cache && rtl->state_access() == StateAccess::None;
  }

  std::string name;
  std::unique_ptr<Block> rtl;
  std::unique_ptr<Block> model;
  LockstepRules rules;
  u64 compared = 0;
  u64 compared_before_reset = 0;
};

// Lockstep on a block's own time.
class TimeComparer : public Worker {
 public:
  // The RTL has had an access that ends before `cycle`, and the model is about to.
  virtual void prepare_model(Access access, u32 address, std::span<const u8> rtl_data,
                             u64 cycle) = 0;
  // Now the model has had it too.
  virtual void follow_access(u64 cycle) = 0;
  // Both sides have been reset.
  virtual void abandon_job() = 0;
  // Words to add to a difference that the time of a job could explain.
  virtual std::string advice() const { return ""; }

  // The clock cycles that the RTL has had outside the platform's time, for a debugger's stores. By
  // so much it may be ahead of the model, until the comparer clears this between two jobs.
  u64 gained_cycles = 0;
};

// One side's own port, which calls a member of the ModelMemory.
template <class Owner>
class SidePort final : public MemoryTarget {
 public:
  using Handler = std::optional<u32> (Owner::*)(Access, u32, std::span<u8>, u64);
  SidePort(Owner& owner, Handler handler) : owner_(owner), handler_(handler) {}

  std::optional<u32> transfer(Access access, u32 address, std::span<u8> data, u64 cycle) override {
    return (owner_.*handler_)(access, address, data, cycle);
  }
  bool debug_transfer(Access access, u32 address, std::span<u8> data) override {
    return inspected != nullptr && access == Access::Read &&
           inspected->debug_transfer(access, address, data);
  }

  MemoryTarget* inspected = nullptr;  // What a debug read reaches, if anything.

 private:
  Owner& owner_;
  Handler handler_;
};

// Memory as the model's own port sees it, since only the RTL may touch the platform's.
class ModelMemory {
 public:
  virtual ~ModelMemory() = default;

  virtual void connect(MemoryTarget& memory, AddressRange addresses) = 0;
  // Before either side has an access to these addresses.
  virtual void prepare(AddressRange /*addresses*/) {}
  // After both have completed an instruction or an access. Returns the cycles that the RTL has
  // waited for memory and the model has not.
  virtual u64 check() = 0;
  // The same, after a write-back of all lines.
  virtual u64 check_written_back() { return check(); }
  // The platform's memory may have been written behind its back.
  virtual void forget() {}
  // After both have finished.
  virtual void finish() {}
};

}  // namespace pqvp
