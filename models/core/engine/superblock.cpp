#include "models/core/engine/superblock.hpp"

#include "models/common/vector_encoding.hpp"
#include "models/core/engine/shadow.hpp"

namespace pqvp::core {
namespace {

constexpr std::size_t kMaxSteps = 250;  // Op::position is a byte.
// Each taken branch starts another superblock, which holds much of the same code again.
constexpr u32 kMaxBranches = 2;
// So much before a deadline the hart goes in short superblocks. Only worst cases get that high.
constexpr u32 kMaxCycles = 8000;
// A short superblock stays within one aligned piece of code of this size.
constexpr u32 kShortBytes = 64;
// A retimer works out each combination of the stalls of a superblock's divisions by itself.
constexpr u8 kMaxRetimedDivisions = 2;

bool is_for_engines(const Instruction& in, Hart& hart) {
  const Context& context = hart.context();
  if (context.hart.stack.watches(in)) return false;
  switch (in.kind()) {
    case Kind::AluImm: return !begins_region(in) && !ends_region(in);
    case Kind::Branch:
    case Kind::Jal:  // The hart notices a jump to itself, and traps on a misaligned one.
      return in.imm != 0 && (in.imm & misaligned_bits(hart.extensions())) == 0;
    case Kind::Alu:
    case Kind::Divide:
    case Kind::Lui:
    case Kind::Auipc:
    case Kind::Fence:
    case Kind::Jalr: return true;
    case Kind::Csr: return is_plain_csr(in.imm) || (is_running_clock(in.imm) && !writes_csr(in));
    case Kind::LoadReserved:
    case Kind::StoreConditional:
    case Kind::Amo:
    case Kind::Load:
    case Kind::Store: return context.windows.is_open_to_engines();
    case Kind::Offload: {
      const VectorClass kind = vector_class(in.encoding);
      const bool may_reach_memory = kind == VectorClass::None || kind >= VectorClass::Load;
      return context.windows.is_open_to_engines() &&
             !(context.guards.cover_blocks && may_reach_memory) &&
             hart.port().direct_coprocessor(in.encoding) != nullptr;
    }
    default: return false;
  }
}

class Builder {
 public:
  Builder(Superblock& block, Length length, Hart& hart)
      : block_(block), length_(length), hart_(hart) {
    block.entry = entry_of(hart.context());
    if (hart.front_end() == nullptr) block.timing = hart.state().timing;
    cursor_.block = &block;
    cursor_.pc = block.entry.pc;
    cursor_.pipeline = block.entry.pipeline;
  }

  bool build() {
    std::optional<Instruction> in = hart_.fetch(cursor_.pc);
    if (!in || !hart_.may_fetch(cursor_.pc, in->length)) return false;
    block_.is_slow = !may_append(*in);
    if (block_.is_slow) {
      add_step(*in);
      return true;
    }
    while (append(*in) && has_room()) {
      in = hart_.fetch(cursor_.pc);
      if (!in || !may_append(*in)) break;
    }
    block_.steps.shrink_to_fit();
    block_.end = cursor_;
    block_.end.kind = Exit::Kind::Jump;
    block_.expected = ends_in_taken_ ? block_.steps.back().taken->spent : cursor_.spent;
    add_exits_for_split_accesses();
    return true;
  }

 private:
  bool may_append(const Instruction& in) const {
    Shadow* const shadow = hart_.context().shadow;
    if (shadow != nullptr && shadow->handler_for(in, cursor_.pc) == nullptr) return false;
    return is_for_engines(in, hart_) && !hart_.stops().contains(cursor_.pc) &&
           hart_.may_fetch(cursor_.pc, in.length);
  }

  bool has_room() const {
    if (length_ == Length::Short && (cursor_.pc ^ block_.entry.pc) >= kShortBytes) return false;
    return block_.steps.size() < kMaxSteps && branches_ < kMaxBranches &&
           cursor_.spent.cycles < kMaxCycles &&
           block_.outcome_bits < kMaxRetimedDivisions * kDivisionStallBits;
  }

  void add_exits_for_split_accesses() {
    if (!block_.timing || block_.timing->transfer_cycles() == 0) return;
    std::vector<Step>& steps = block_.steps;
    for (std::size_t next = 1; next <= steps.size(); ++next) {
      Step& step = steps[next - 1];
      if (step.in.kind() != Kind::Load && step.in.kind() != Kind::Store) continue;
      if (next < steps.size() && !is_jump(steps[next].in)) continue;
      step.taken = std::make_unique<Exit>(block_.before(next));
      step.taken->kind = Exit::Kind::Jump;
      step.taken->pipeline.overrun = 1;
    }
  }

  // Moves `exit` past the last step.
  void pass(Exit& exit, bool branch_taken) const {
    const Step& step = block_.steps.back();
    if (block_.timing) {
      block_.timing->charge(step.in, step.pc, branch_taken, exit.pipeline, exit.spent);
    } else {
      exit.spent.cycles += hart_.front_end()->worst_case(step.in, step.pc, step.position == 0);
      ++exit.spent.events[kRetired];
    }
  }

  std::unique_ptr<Exit> taken_exit(Exit::Kind kind, u32 target) const {
    auto exit = std::make_unique<Exit>(cursor_);
    pass(*exit, kind == Exit::Kind::Jump);
    exit->pc = target;
    exit->kind = kind;
    return exit;
  }

  void add_offload_site(Instruction& in) {
    OffloadTarget* const target = hart_.port().direct_coprocessor(in.encoding);
    const bool writes_rd = target->writes_rd(in.encoding);
    if (!writes_rd) in.rd = 0;
    in.imm = static_cast<u32>(block_.offloads.size());
    block_.offloads.push_back(
        {target, writes_rd, is_vector_instruction(in.encoding),
         hart_.context().pmp != nullptr && hart_.offload_reaches_memory(in.encoding)});
  }

  Step& add_step(const Instruction& in) {
    return block_.steps.emplace_back(Step{.in = in,
                                          .pc = cursor_.pc,
                                          .cycles = static_cast<u16>(cursor_.spent.cycles),
                                          .position = static_cast<u8>(block_.steps.size()),
                                          .block = &block_});
  }

  // Returns whether the superblock goes on after `in`.
  bool append(Instruction in) {
    if (in.kind() == Kind::Offload) add_offload_site(in);
    Step& step = add_step(in);
    const u32 target = cursor_.pc + in.imm;
    const bool backward = static_cast<i32>(in.imm) < 0;
    u32 next_pc = cursor_.pc + in.length;
    bool goes_on = true;

    if (in.kind() == Kind::Branch) {
      ++branches_;
      step.taken = taken_exit(Exit::Kind::Jump, target);
      ends_in_taken_ = backward || target == block_.entry.pc;
      goes_on = !ends_in_taken_;
    } else if (in.kind() == Kind::Jal) {
      if (is_link_register(in.rd)) return_addresses_.push_back(next_pc);
      next_pc = target;
      goes_on = (in.rd != 0 || !backward) && target != block_.entry.pc;
    } else if (in.kind() == Kind::Jalr) {
      step.taken = taken_exit(Exit::Kind::Indirect, 0);
      goes_on = is_return(in) && !return_addresses_.empty();
      if (goes_on) {
        next_pc = return_addresses_.back();
        return_addresses_.pop_back();
      }
    } else if (in.kind() == Kind::Divide && !block_.timing) {
      step.stall_bit = block_.outcome_bits;
      block_.outcome_bits += kDivisionStallBits;
    }
    pass(cursor_, false);
    cursor_.pc = next_pc;
    return goes_on;
  }

  Superblock& block_;
  Length length_;
  Hart& hart_;
  Exit cursor_;
  std::vector<u32> return_addresses_;
  u32 branches_ = 0;
  bool ends_in_taken_ = false;
};

}  // namespace

Exit& Superblock::add_exit_before(std::size_t position) {
  Exit& exit = *(steps[position].before = std::make_unique<Exit>());
  exit.pipeline = entry.pipeline;
  for (const Step& step : std::span(steps).first(timing ? position : 0)) {
    timing->charge(step.in, step.pc, false, exit.pipeline, exit.spent);
  }
  exit.spent.cycles = steps[position].cycles;
  exit.spent.events[kRetired] = static_cast<u16>(position);
  exit.pc = steps[position].pc;
  exit.block = this;
  return exit;
}

const Exit* Superblock::loop() const {
  const Step& last = steps.back();
  const Exit& exit = last.in.kind() == Kind::Branch ? *last.taken : end;
  return last.in.kind() != Kind::Jalr && Entry{exit.pc, exit.pipeline} == entry ? &exit : nullptr;
}

bool build_superblock(Superblock& block, Length length, Hart& hart) {
  return Builder(block, length, hart).build();
}

bool check_executable(Superblock& block, const Pmp& pmp) {
  Pmp::Span known{.end = 0};
  for (const Step& step : block.steps) {
    if (step.pc >= known.base && u64{step.pc} + step.in.length <= known.end) continue;
    if (!pmp.may_fetch(step.pc, step.in.length)) return false;
    known = pmp.span_at(step.pc, Privilege::Machine);  // Its bounds are the same at any level.
  }
  block.executable_in = pmp.view().epoch;
  return true;
}

}  // namespace pqvp::core
