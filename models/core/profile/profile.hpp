#pragma once

#include <functional>
#include <map>
#include <set>
#include <unordered_map>
#include <vector>

#include "models/core/isa/decoder.hpp"

namespace pqvp::core {

struct Cost {
  u64 cycles = 0;
  u64 instructions = 0;
  u64 sleep_cycles = 0;
  u64 misses = 0;        // Refills of the cache, other than for DMA.
  u64 fetch_misses = 0;  // Of the instruction cache.

  u64 stall_cycles() const { return cycles - instructions - sleep_cycles; }
  Cost& operator+=(const Cost& more);
  Cost operator-(const Cost& less) const;
  bool operator==(const Cost&) const = default;
};

// Exact costs by instruction, by call and by call path.
class Profile {
 public:
  // A call path beyond these limits is charged to its deepest ancestor within them.
  static constexpr std::size_t kMaxPathDepth = 512;
  static constexpr std::size_t kMaxPaths = 200'000;

  // The costs of calls and paths include their callees.
  struct Calls {
    u64 count = 0;
    Cost cost;
    bool operator==(const Calls&) const = default;
  };
  struct Path {
    u32 parent = 0;
    u32 entry = 0;  // The address that its last call went to.
    Calls calls;
    bool operator==(const Path&) const = default;
  };
  // The paths of a task. Nothing that happens while it is switched out counts towards them.
  struct Task {
    u32 root = 0;           // A child of the first path, which all its calls are below.
    std::set<u32> entries;  // The root's children in which it has begun.
  };
  // The address of the call, tail call or trap, and where it went.
  using Arc = std::pair<u32, u32>;

  // A jump that may call or return. It remembers where it went last.
  struct Site {
    Site(const Instruction& in, u32 address);
    explicit Site(u32 trap_pc) : pc(trap_pc), kind(Kind::Trap) {}

    enum class Kind : u8 { Call, Return, Jump, Trap };
    u32 pc;
    u32 return_address = 1;
    Kind kind;
    u32 last_target = 1;
    Calls* last_arc = nullptr;  // Null for a jump that was no tail call.
    u32 last_parent = ~0U;
    u32 last_path = 0;
  };

  // A jump without a link is a tail call if `starts_function` says so of its target.
  Profile(u32 entry, std::function<bool(u32 address)> starts_function);

  bool starts_function(u32 address) const { return starts_function_(address); }
  Cost& at(u32 pc) { return by_address_[pc]; }
  // `now` is the run's total cost so far, including the jump or trap.
  void jumped(Site& site, u32 target, const Cost& now);
  void left_handler(const Cost& now);
  // Those of all tasks too, after which none runs.
  void end_all_calls(const Cost& now);
  void finish(const Cost& now);

  // Each task has its own stack of calls. Number 0 is what runs outside any task.
  void switch_task(std::size_t task, const Cost& now);
  // The running task has got to its first function, by a jump that is no call.
  void begin_task(u32 entry, const Cost& now);
  void end_task(std::size_t task, const Cost& now);

  // These are complete after finish(). The first path is the whole run, and parents come first.
  const std::unordered_map<u32, Cost>& by_address() const { return by_address_; }
  const std::map<Arc, Calls>& arcs() const { return arcs_; }
  const std::vector<Path>& paths() const { return paths_; }
  const std::map<std::size_t, Task>& tasks() const { return tasks_; }

 private:
  struct Frame {
    Cost start;  // By its task's own clock.
    Calls* arc;
    u32 path;
    u32 return_address;
    Site::Kind kind;
    bool has_own_path;
  };

  struct Suspended {
    std::vector<Frame> stack;
    Cost own;  // Where its clock has stopped.
  };

  Cost own(const Cost& now) const { return now - of_others_; }
  void enter(Site& site, u32 target, const Cost& now);
  void return_to(u32 address, const Cost& now);
  void unwind_to(std::size_t depth, const Cost& now);
  u32 path_below(u32 parent, u32 entry);

  std::function<bool(u32)> starts_function_;
  std::unordered_map<u32, Cost> by_address_;
  std::map<Arc, Calls> arcs_;
  std::vector<Path> paths_;
  std::unordered_map<u64, u32> children_;
  std::vector<Frame> stack_;
  std::size_t running_ = 0;
  Cost of_others_;  // The part of the total that is not the running task's.
  std::map<std::size_t, Suspended> suspended_;
  std::map<std::size_t, Task> tasks_;
};

}  // namespace pqvp::core
