#pragma once

#include <memory>
#include <vector>

#include "models/core/hart/hart.hpp"

namespace pqvp::core {

struct Superblock;

// A way out of a superblock, with the total cost of the instructions up to it.
struct Exit {
  enum class Kind : u8 {
    Jump,      // To `pc`, which stays the same, so the exit can be linked to its successor.
    Indirect,  // To the program counter that the engine has set.
    Before,    // Before the instruction at `pc`, which has not run.
  };

  Tally spent;
  u32 pc = 0;
  Pipeline pipeline;
  Kind kind = Kind::Before;
  u32 stretches = 0;  // The retimer's number for it.
  const Superblock* block = nullptr;
  Superblock* next = nullptr;  // The successor last seen.
  u64 count = 0;               // Counted only while profiling.
};

// How an engine left a superblock.
struct Departure {
  Exit* exit = nullptr;
  bool needs_slow_path = false;  // Whether the instruction at the exit needs it.
};

// An instruction that an engine hands to a coprocessor.
struct OffloadSite {
  OffloadTarget* target = nullptr;
  u32 instruction = 0;
  u32 pc = 0;
  bool writes_rd = false;  // The superblock's hazards were computed from this.
  bool is_vector = false;
  bool reaches_memory = false;  // Set only if the core has a PMP.
};

// One instruction as the interpreter runs it.
struct Op {
  // Runs this instruction and those after it. Returns a number that names the exit.
  u32 (*handler)(const Op* op, Context& context) = nullptr;
  u32 imm = 0;
  u8 rd = 0;
  u8 rs1 = 0;
  u8 rs2 = 0;
  u8 position = 0;
};

// A path through the code with one entry and many exits. It runs on past forward branches, into
// calls and out of them again, and ends at a backward branch. Its hazards are known from the state
// of the pipeline at entry, so its cycles are added up once, when it is built. Under a Retimer they
// are only the worst case, and the pipeline's state is left to that.
struct Superblock {
  static constexpr u32 kNoSite = ~0U;

  struct Step {
    Instruction in;
    Exit before;
    Exit taken;          // For a branch, a jalr, or an access that leaves_if_split().
    u32 site = kNoSite;  // The profiler's number for a jump that it follows.

    // Whether this load or store must exit if it crosses a word boundary. A jump after such an
    // access would cost fewer cycles than the superblock has counted for it.
    bool leaves_if_split() const { return taken.kind == Exit::Kind::Jump; }
  };

  std::vector<Step> steps;
  std::vector<OffloadSite> offloads;  // A step that offloads has its index here in `in.imm`.
  Exit end;                           // After the last step, if that does not leave.
  // The cost along the likeliest path. Every instruction starts within that many cycles.
  Tally expected;
  // The only step is one that the engines leave to the slow path.
  bool is_slow = false;

  std::vector<Op> ops;
  u32 runs = 0;
  u64 entries = 0;  // Counted only while profiling.
  const void* native = nullptr;
  u64 executable_in = 0;  // The PMP's last epoch in which all steps were found executable.

  const Exit& entry() const { return steps.front().before; }
  Exit& before(std::size_t position) {
    return position < steps.size() ? steps[position].before : end;
  }
  // For a load or store: how many of the expected cycles are still to come when it makes its
  // request.
  i64 cycles_after_request(std::size_t position) const {
    const Exit& after = position + 1 < steps.size() ? steps[position + 1].before : end;
    return i64{expected.cycles} - after.spent.cycles + 1;
  }
  // Whether a return at this step is expected to go on at the next one.
  bool is_followed_return(std::size_t position) const {
    return position + 1 < steps.size() && steps[position].in.kind() == Kind::Jalr;
  }
  bool loops_at(const Exit& exit) const {
    return exit.kind == Exit::Kind::Jump && exit.pc == entry().pc &&
           exit.pipeline == entry().pipeline;
  }
  // Whether this exit loops to the start at exactly the expected cost, and so needs no correction.
  bool is_plain_loop(const Exit& exit) const { return loops_at(exit) && exit.spent == expected; }
};

// The state of the pipeline for which the hart's next superblock is built.
inline Pipeline entry_pipeline(const Context& context) {
  return context.retimer != nullptr ? kRedirected : context.hart.pipeline;
}

// Builds the superblock at the hart's program counter. Null if nothing can be fetched there.
std::unique_ptr<Superblock> build_superblock(Hart& hart);

// Whether the PMP lets the hart fetch all of the superblock. The first test is all that it takes
// until an entry or the privilege level changes.
inline bool is_known_executable(const Superblock& block, const Context& context) {
  return context.pmp == nullptr || block.executable_in == context.pmp->view().epoch;
}
bool check_executable(Superblock& block, const Pmp& pmp);
inline bool may_execute(Superblock& block, const Context& context) {
  return is_known_executable(block, context) || check_executable(block, *context.pmp);
}

// Whether memory still holds the instructions that the superblock was built from.
bool is_current(const Superblock& block, Hart& hart);

}  // namespace pqvp::core
