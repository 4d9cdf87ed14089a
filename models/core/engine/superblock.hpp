#pragma once

#include <memory>
#include <vector>

#include "models/core/hart/hart.hpp"

namespace pqvp::core {

struct Stretch;
struct Superblock;
struct Translation;

// A way out of a superblock, with the total cost of the instructions up to it.
struct Exit {
  enum class Kind : u8 {
    Jump,      // To `pc`, which stays the same, so the exit can be linked to its successor.
    Indirect,  // To the program counter that the engine has set.
    Before,    // Before the instruction at `pc`, which has not run.
  };

  u8 steps() const { return static_cast<u8>(spent.events.lanes[kRetired]); }

  Tally spent;
  u32 pc = 0;
  Pipeline pipeline;
  Kind kind = Kind::Before;
  Superblock* block = nullptr;
  Superblock* next = nullptr;  // The successor last seen.
  // The stretch that the retimer last found to end here. After a division there is one for each
  // Retimer::stalls_index.
  Stretch* stretch = nullptr;
  Stretch** by_stalls = nullptr;
  u64 count = 0;  // Kept only if Context::counts_exits().
};

inline constexpr u8 kDivisionStallBits = 6;

// An instruction in a superblock.
struct Step {
  static constexpr u32 kNoSite = ~0U;

  // Whether this load or store must exit if it crosses a word boundary. A jump after such an
  // access would cost fewer cycles than the superblock has counted for it.
  bool leaves_if_split() const { return taken != nullptr; }
  bool has_habit() const { return is_often_misaligned || other_window != 0; }

  Instruction in;
  u32 pc = 0;
  u32 site = kNoSite;  // The profiler's number for a jump that it follows.
  u16 cycles = 0;      // Those of the steps before it.
  u8 position = 0;
  // The habits that a load or store has shown, for which the translator then adds code.
  bool is_often_misaligned = false;
  u8 other_window = 0;  // One more than its index.
  // Under a Retimer, where `engine.outcomes` has a division's stall or the use of those habits.
  u8 stall_bit = 0;
  u8 window_bit = 0;
  Superblock* block = nullptr;
  std::unique_ptr<Exit> taken;   // For a branch, a jalr, or an access that leaves_if_split().
  std::unique_ptr<Exit> before;  // Made on first use, since most steps never need one.
};

// Names an exit by a number, which is all that an engine needs to hold in order to leave by it.
using WayOut = u32;
inline constexpr WayOut kGoOn = 0;
inline constexpr WayOut kToSlowPath = 1U << 31;  // A flag: the instruction at the exit needs it.
inline constexpr WayOut kSettled = 1U << 30;     // A flag: the exit's cost is counted already.
inline constexpr WayOut kEndsSlice = 1U << 29;   // A flag: no superblock may follow at once.
constexpr WayOut way_before(u32 position) { return 2 * position + 2; }
constexpr WayOut way_taken(u32 position) { return 2 * position + 3; }
constexpr WayOut way_slow(u32 position) { return way_before(position) | kToSlowPath; }

// An instruction that an engine hands to a coprocessor.
struct OffloadSite {
  OffloadTarget* target = nullptr;
  bool writes_rd = false;  // The superblock's hazards were computed from this.
  bool is_vector = false;
  bool reaches_memory = false;  // Set only if the core has a PMP.
};

// An instruction as the interpreter runs it, or something to be done before one.
struct Op {
  // Runs this op and those after it.
  using Handler = WayOut (*)(const Op* op, Context& context);

  Handler handler = nullptr;
  u32 imm = 0;
  u8 rd = 0;
  u8 rs1 = 0;
  u8 rs2 = 0;
  u8 position = 0;
};

// Each handler tail-calls the next, so the host predicts each one's indirect jump separately.
inline WayOut next(const Op* op, Context& context) { return op[1].handler(op + 1, context); }

// Where a superblock starts.
struct Entry {
  // A number that differs for each entry, is never 0, and is `pc + 1` for the most common kind.
  u64 key() const {
    const u32 hazards = std::bit_cast<u32>(pipeline) ^ std::bit_cast<u32>(kRedirected);
    return u64{hazards} << 32 | (pc + 1);
  }
  bool operator==(const Entry&) const = default;

  u32 pc = 0;
  Pipeline pipeline;
};

// A path through the code with one entry and many exits. It runs on past forward branches, into
// calls and out of them again, and ends at a backward branch. Its hazards are known from the state
// of the pipeline at entry, so its cycles are added up once, when it is built. Under a Retimer they
// are only the worst case, and the pipeline's state is left to that.
struct Superblock {
  Superblock() = default;
  Superblock(const Superblock&) = delete;
  Superblock& operator=(Superblock&&) = default;

  Exit& before(std::size_t position) {
    if (position == steps.size()) return end;
    return steps[position].before ? *steps[position].before : add_exit_before(position);
  }
  Exit& exit(WayOut way) {
    const u32 position = static_cast<u16>(way) / 2 - 1;
    return way % 2 != 0 ? *steps[position].taken : before(position);
  }
  u32 cycles_before(std::size_t position) const {
    return position < steps.size() ? steps[position].cycles : end.spent.cycles;
  }
  // For a load or store: how many of the expected cycles are still to come when it makes its
  // request.
  i64 cycles_after_request(std::size_t position) const {
    return i64{expected.cycles} - cycles_before(position + 1) + 1;
  }
  // Whether a return at this step is expected to go on at the next one.
  bool is_followed_return(std::size_t position) const {
    return position + 1 < steps.size() && steps[position].in.kind() == Kind::Jalr;
  }
  // The exit by which its last step goes back to its start, if there is one.
  const Exit* loop() const;
  // Works out from the exits' counts how often each step has run. For each that has, it calls
  // `visit` with the step, how often it went on to the next, and how often it left by `taken`.
  template <class Visit>
  void for_each_counted_step(Visit visit) const {
    u64 going_on = end.count;
    for (std::size_t position = steps.size(); position-- > 0;) {
      const Step& step = steps[position];
      const u64 taken = step.taken ? step.taken->count : 0;
      if (going_on + taken != 0) visit(step, going_on, taken);
      going_on += taken + (step.before ? step.before->count : 0);
    }
  }

  Entry entry;
  // The only step is one that the engines leave to the slow path. There is none if it is unbuilt.
  bool is_slow = true;
  u8 outcome_bits = 0;  // How many its steps have taken.
  u32 runs = 0;
  Translation* native = nullptr;
  u64 executable_in = 0;  // The PMP's last epoch in which all steps were found executable.
  std::vector<Op> ops;
  std::vector<Step> steps;
  std::vector<OffloadSite> offloads;  // A step that offloads has its index here in `in.imm`.
  // The cost along the likeliest path. Every instruction starts within that many cycles.
  Tally expected;
  Exit end;                      // After the last step, if that does not leave.
  Stretch* stretches = nullptr;  // The last that the retimer has recorded.
  std::optional<Timing> timing;  // Empty under a Retimer.

 private:
  Exit& add_exit_before(std::size_t position);
};

// Where the hart's next superblock starts.
inline Entry entry_of(const Context& context) {
  return {context.hart.pc, context.retimer != nullptr ? kRedirected : context.hart.pipeline};
}

// The hart may come back from the slow path at any instruction. A whole superblock for each would
// hold the same code hundreds of times, so there a short one leads to the next of a few addresses.
enum class Length : u8 { Whole, Short };

// Builds the superblock at the hart's program counter into `block`, which is unbuilt. Returns false
// if nothing can be fetched there.
bool build_superblock(Superblock& block, Length length, Hart& hart);

// Whether the PMP lets the hart fetch all of the superblock. The first test is all that it takes
// until an entry or the privilege level changes.
inline bool is_known_executable(const Superblock& block, const Context& context) {
  return context.pmp == nullptr || block.executable_in == context.pmp->view().epoch;
}
bool check_executable(Superblock& block, const Pmp& pmp);
inline bool may_execute(Superblock& block, const Context& context) {
  return is_known_executable(block, context) || check_executable(block, *context.pmp);
}

}  // namespace pqvp::core
