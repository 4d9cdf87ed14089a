#include <fmt/format.h>

#include "models/common/vector_encoding.hpp"
#include "models/core/hart/csr_numbers.hpp"
#include "vp/tools/tool.hpp"
#include "vp/tools/trace/trace_formats.hpp"

namespace pqvp {
namespace {

constexpr u32 kVectorRegisters = 32;
constexpr u32 kVectorCsrs[] = {kVtype, kVl, kVstart, kVcsr};

// Single-steps only within the traced region and cycles, so the rest runs at full speed.
class Tracer final : public Tool, private core::Observer {
 public:
  explicit Tracer(const ToolContext& context)
      : context_(context),
        hart_(context.platform.core().hart()),
        vector_unit_(context.platform.blocks().vector_unit()),
        file_(context.files.add_output("--trace", *context.options.trace)),
        text_(context.image) {
    if (context.options.trace_region) region_.emplace(*context.options.trace_region);
    hart_.attach(*this);
    context.platform.core().pause_at(context.options.trace_cycles.first);
  }

  void start() override { poll(); }

  void follow_regions() override {
    if (region_) region_->update(context_.platform.regions());
    poll();
  }

  void follow_tasks() override { follow_regions(); }

  void poll() override {
    hart_.step_singly_for(*this, is_due());
    // A trace can be long, so a full disk or a closed pipe is worth stopping for.
    if (file_.has_failed()) context_.platform.core().request_halt();
  }

  void finish(Ending& /*ending*/) override {
    if (region_ && !region_->has_begun()) {
      context_.console.warn(
          region_->explain_absence(context_.platform.regions(), "the trace is empty"));
    }
  }

 private:
  u64 now() const { return hart_.state().totals.cycles; }
  bool is_in_region() const { return !region_ || region_->inside(); }
  bool is_due() const {
    const auto [first, last] = context_.options.trace_cycles;
    return is_in_region() && first <= now() && now() <= last;
  }

  bool before(const core::Instruction& in) override {
    was_due_ = is_due();
    if (!was_due_) return false;
    done_.cycle = now();
    done_.privilege = hart_.csrs().privilege();
    done_.transfers.clear();
    done_.csrs.clear();
    done_.vectors.clear();
    vector_state_.reset();
    if (vector_unit_ != nullptr && is_vector_instruction(in.encoding)) {
      vector_state_ = vector_unit_->named_state();
      vector_status_ = hart_.csrs().vector_status();
    }
    return false;
  }

  void accessed(Access access, u32 address, u32 size, u32 value) override {
    if (was_due_) done_.transfers.push_back({access == Access::Write, address, size, value});
  }

  // The instructions that begin and end a region are not part of it.
  void retired(const core::Instruction& in, u32 pc) override {
    if (!was_due_ || !is_in_region()) return;
    done_.pc = pc;
    done_.in = in;
    done_.rd_value = hart_.state().x[in.rd];
    if (in.kind() == core::Kind::Mret) note_csr(core::kMstatus);
    if (in.kind() == core::Kind::Csr && writes_csr(in)) note_csr(in.imm);
    if (vector_state_) note_vector_changes();
    if (context_.options.traces_as_spike) note_implicit_writes(in);
    file_.append(context_.options.traces_as_spike ? format_for_spike(done_) : text_.format(done_));
  }

  void trapped(const core::Trap& trap) override {
    if (is_due() && !context_.options.traces_as_spike)
      file_.append(TextFormat::format(trap, now()));
  }

  void note_csr(u32 number) { done_.csrs.push_back({number, *hart_.csrs().read(number, 0)}); }

  // Spike also logs these writes, and the first two even if they change nothing.
  void note_implicit_writes(const core::Instruction& in) {
    if (in.kind() == core::Kind::Mret) note_csr(core::kMstatush);
    if (!vector_state_) return;
    if (vector_class(in.encoding) != VectorClass::Csr &&
        std::ranges::count(done_.csrs, u32{kVstart}, &Retirement::CsrWrite::number) == 0) {
      done_.csrs.push_back({kVstart, (*vector_state_)["vstart"]});
    }
    if (hart_.csrs().vector_status() != vector_status_) note_csr(core::kMstatus);
    std::ranges::sort(done_.csrs, {}, &Retirement::CsrWrite::number);
  }

  void note_vector_changes() {
    NamedState state = vector_unit_->named_state();
    for (u32 reg = 0; reg < kVectorRegisters; ++reg) {
      const std::span<u32> value = state.element("v", reg);
      if (std::ranges::equal(value, vector_state_->element("v", reg))) continue;
      std::string& hex = done_.vectors.emplace_back(Retirement::VectorWrite{reg}).hex;
      for (std::size_t i = value.size(); i-- > 0;) hex += fmt::format("{:08x}", value[i]);
    }
    done_.vtype = state["vtype"];
    done_.vl = state["vl"];
    for (const u32 number : kVectorCsrs) {
      const std::string_view name = vector_csr_name(number);
      if (state[name] != (*vector_state_)[name]) done_.csrs.push_back({number, state[name]});
    }
  }

  ToolContext context_;
  core::Hart& hart_;
  const Block* vector_unit_;
  OutputFile& file_;
  TextFormat text_;
  std::optional<RegionWatch> region_;
  bool was_due_ = false;
  Retirement done_;
  // These two are saved before each vector instruction.
  std::optional<NamedState> vector_state_;
  core::VectorStatus vector_status_{};
};

}  // namespace

std::unique_ptr<Tool> make_tracer(const ToolContext& context) {
  return context.options.trace ? std::make_unique<Tracer>(context) : nullptr;
}

}  // namespace pqvp
