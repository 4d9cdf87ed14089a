#include "models/core/engine/superblock.hpp"

#include "models/common/vector_encoding.hpp"

namespace pqvp::core {
namespace {

constexpr std::size_t kMaxSteps = 250;  // Op::position is a byte.
// So much before a deadline the hart goes a step at a time. Only worst cases get that high.
constexpr u32 kMaxCycles = 8000;

bool is_for_engines(const Instruction& in, Hart& hart) {
  const Context& context = hart.context();
  switch (in.kind()) {
    case Kind::AluImm: return !begins_region(in) && !ends_region(in);
    case Kind::Branch:
    case Kind::Jal:  // The hart notices a jump to itself, and traps on a misaligned one.
      return in.imm != 0 && (in.imm & misaligned_bits(hart.extensions())) == 0;
    case Kind::Alu:
    case Kind::Divide:
    case Kind::Lui:
    case Kind::Auipc:
    case Kind::Jalr: return true;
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
  explicit Builder(Hart& hart) : hart_(hart) {
    cursor_.block = block_.get();
    cursor_.pc = hart.state().pc;
    cursor_.pipeline = entry_pipeline(hart.context());
  }

  std::unique_ptr<Superblock> build() {
    std::optional<Instruction> in = hart_.fetch(cursor_.pc);
    if (!in || !hart_.may_fetch(cursor_.pc, in->length)) return nullptr;
    if (!may_append(*in)) {
      block_->steps.push_back({*in, cursor_});
      block_->is_slow = true;
      return std::move(block_);
    }
    while (append(*in) && block_->steps.size() < kMaxSteps && cursor_.spent.cycles < kMaxCycles) {
      in = hart_.fetch(cursor_.pc);
      if (!in || !may_append(*in)) break;
    }
    block_->end = cursor_;
    block_->end.kind = Exit::Kind::Jump;
    block_->expected = ends_in_taken_ ? block_->steps.back().taken.spent : cursor_.spent;
    add_exits_for_split_accesses();
    return std::move(block_);
  }

 private:
  bool may_append(const Instruction& in) const {
    return is_for_engines(in, hart_) && !hart_.stops().contains(cursor_.pc) &&
           hart_.may_fetch(cursor_.pc, in.length);
  }

  void add_exits_for_split_accesses() {
    if (hart_.state().timing.transfer_cycles() == 0 || hart_.front_end() != nullptr) return;
    std::vector<Superblock::Step>& steps = block_->steps;
    for (std::size_t next = 1; next <= steps.size(); ++next) {
      Superblock::Step& step = steps[next - 1];
      if (step.in.kind() != Kind::Load && step.in.kind() != Kind::Store) continue;
      if (next < steps.size() && !is_jump(steps[next].in)) continue;
      step.taken = block_->before(next);
      step.taken.kind = Exit::Kind::Jump;
      step.taken.pipeline.overrun = 1;
    }
  }

  Exit after(const Instruction& in, bool branch_taken, u32 next_pc, Exit::Kind kind) const {
    Exit exit = cursor_;
    if (const FrontEnd* front_end = hart_.front_end()) {
      const std::vector<Superblock::Step>& steps = block_->steps;
      const bool may_be_target = steps.size() == 1 || is_jump(steps[steps.size() - 2].in);
      exit.spent.cycles += front_end->worst_case(in, may_be_target);
      ++exit.spent.events[kRetired];
    } else {
      hart_.state().timing.charge(in, exit.pc, branch_taken, exit.pipeline, exit.spent);
    }
    exit.pc = next_pc;
    exit.kind = kind;
    return exit;
  }

  void add_offload_site(Instruction& in) {
    OffloadTarget* const target = hart_.port().direct_coprocessor(in.encoding);
    const bool writes_rd = target->writes_rd(in.encoding);
    if (!writes_rd) in.rd = 0;
    in.imm = static_cast<u32>(block_->offloads.size());
    block_->offloads.push_back(
        {target, in.encoding, cursor_.pc, writes_rd, is_vector_instruction(in.encoding),
         hart_.context().pmp != nullptr && hart_.offload_reaches_memory(in.encoding)});
  }

  // Returns whether the superblock goes on after `in`.
  bool append(Instruction in) {
    if (in.kind() == Kind::Offload) add_offload_site(in);
    Superblock::Step& step = block_->steps.emplace_back(Superblock::Step{in, cursor_});
    const u32 target = cursor_.pc + in.imm;
    const bool backward = static_cast<i32>(in.imm) < 0;
    u32 next_pc = cursor_.pc + in.length;
    bool goes_on = true;

    if (in.kind() == Kind::Branch) {
      step.taken = after(in, true, target, Exit::Kind::Jump);
      ends_in_taken_ = backward || target == block_->entry().pc;
      goes_on = !ends_in_taken_;
    } else if (in.kind() == Kind::Jal) {
      if (is_link_register(in.rd)) return_addresses_.push_back(next_pc);
      next_pc = target;
      goes_on = (in.rd != 0 || !backward) && target != block_->entry().pc;
    } else if (in.kind() == Kind::Jalr) {
      step.taken = after(in, false, 0, Exit::Kind::Indirect);
      goes_on = is_return(in) && !return_addresses_.empty();
      if (goes_on) {
        next_pc = return_addresses_.back();
        return_addresses_.pop_back();
      }
    }
    cursor_ = after(in, false, next_pc, Exit::Kind::Before);
    return goes_on;
  }

  Hart& hart_;
  std::unique_ptr<Superblock> block_ = std::make_unique<Superblock>();
  Exit cursor_;
  std::vector<u32> return_addresses_;
  bool ends_in_taken_ = false;
};

}  // namespace

std::unique_ptr<Superblock> build_superblock(Hart& hart) { return Builder(hart).build(); }

bool check_executable(Superblock& block, const Pmp& pmp) {
  Pmp::Span known{.end = 0};
  for (const Superblock::Step& step : block.steps) {
    const u32 pc = step.before.pc;
    if (pc >= known.base && u64{pc} + step.in.length <= known.end) continue;
    if (!pmp.may_fetch(pc, step.in.length)) return false;
    known = pmp.span_at(pc, Privilege::Machine);  // Its bounds are the same at any level.
  }
  block.executable_in = pmp.view().epoch;
  return true;
}

bool is_current(const Superblock& block, Hart& hart) {
  return std::ranges::all_of(block.steps, [&hart](const Superblock::Step& step) {
    const std::optional<Instruction> now = hart.fetch(step.before.pc);
    return now && now->encoding == step.in.encoding;
  });
}

}  // namespace pqvp::core
