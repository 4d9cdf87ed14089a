#include "models/vector/vector.hpp"

#include <stdexcept>

#include "models/common/latency.hpp"

namespace pqvp::vector {
namespace {

constexpr unsigned kPlanBits = 10;
constexpr u32 kSavedCsrs[] = {kVtype, kVl, kVstart, kVcsr};

constexpr OffloadResponse returns(u32 value) {
  return {.accepted = true, .writes_rd = true, .result = value, .cycles = 1};
}

bool is_supported(u32 vtype) {
  const Type type(vtype);
  return vtype >> 8 == 0 && type.width <= kMaxWidth + std::min(type.lmul, 0);
}

SettingSpec geometry(std::string key, std::string parameter, u64 initial, u64 min, u64 max,
                     std::string help) {
  return {.key = std::move(key),
          .initial = initial,
          .min = min,
          .max = max,
          .help = std::move(help),
          .power_of_two = true,
          .parameter = std::move(parameter)};
}

StateLayout state_layout(const Settings& settings) {
  StateLayout layout{.fields = {{"v", static_cast<u32>(settings.at("vlen") / 32), kRegisters}},
                     .holds_results = true};
  for (const u32 number : kSavedCsrs)
    layout.fields.push_back({std::string(vector_csr_name(number))});
  return layout;
}

std::optional<u8> operands_read(u32 instruction) {
  const u32 funct3 = bits(instruction, 14, 12);
  switch (vector_class(instruction)) {
    case VectorClass::None: break;
    case VectorClass::Csr: return funct3 < 4 ? kRs1 : 0;
    case VectorClass::Computation: return funct3 >= 4 ? kRs1 : 0;
    case VectorClass::Configuration:
      if (bits(instruction, 31, 31) == 0) return kRs1;          // vsetvli
      return bits(instruction, 30, 30) == 0 ? kRs1 | kRs2 : 0;  // vsetvl, or vsetivli
    case VectorClass::Load:
    case VectorClass::Store: {
      const bool is_strided = bits(instruction, 27, 26) == 2;
      return is_strided ? kRs1 | kRs2 : kRs1;
    }
  }
  return std::nullopt;
}

// OP-V, and the vector widths of LOAD-FP and STORE-FP.
std::vector<Opcode> opcodes() {
  std::vector<Opcode> all = {{0x57}};
  for (const u32 width : {0, 5, 6, 7}) all.push_back({0x07 | width << 12, 0x705f});
  return all;
}

}  // namespace

BlockType block_type() {
  return {.name = "vector",
          .summary = "RVV 1.0 vector unit, Zve32x",
          .settings = {geometry("vlen", "Vlen", 128, 32, 4096, "Bits in a register"),
                       geometry("lanes", "Lanes", 4, 1, 128, "Lanes of 32 bits"),
                       geometry("port_width", "PortWidth", 32, 32, 512,
                                "Bits that the memory port moves in a cycle"),
                       offload_cycles_spec()},
          .disassemble = disassemble,
          .make_model = [](const Settings& settings) { return std::make_unique<Model>(settings); },
          .operands_read = operands_read,
          .make_leak_rules = make_leak_rules,
          .opcodes = opcodes(),
          .stimulus = write_stimulus,
          .stimulus_steps = 400'000,
          .coverage = declare_coverage};
}

Model::Model(const Settings& settings)
    : Block({.state = state_layout(settings)}),
      state_{static_cast<u32>(settings.at("vlen") / 8)},
      step_shift_(std::countr_zero(4 * settings.at("lanes"))),
      offload_cycles_(latency_in(settings, offload_cycles_spec())),
      memory_(static_cast<u32>(settings.at("port_width") / 8), activity_),
      plans_(1 << kPlanBits) {}

[[gnu::flatten]] OffloadResponse Model::offload(const OffloadRequest& request) {
  OffloadResponse response = execute(request);
  if (response.accepted) response.cycles += offload_cycles_;
  activity_.record(request, response);
  return response;
}

[[gnu::always_inline]] inline OffloadResponse Model::execute(const OffloadRequest& request) {
  switch (vector_class(request.instruction)) {
    case VectorClass::None: return {};
    case VectorClass::Csr: return access_csr(request);
    case VectorClass::Configuration: return configure(request);
    default: break;
  }
  const Plan& plan = plan_for(request.instruction);
  if (!plan.defect.empty()) return reject(plan.defect);
  if (plan.needs_zero_start && state_.vstart != 0) return reject("vstart is not 0");
  return plan.computation != nullptr ? compute(plan, request)
                                     : memory_.transfer(plan, request, state_);
}

[[gnu::always_inline]] inline const Plan& Model::plan_for(u32 instruction) {
  KnownPlan& known = plans_[(instruction + state_.vtype) * 0x9e3779b1U >> (32 - kPlanBits)];
  if (known.instruction != instruction || known.vtype != state_.vtype) {
    known = {instruction, state_.vtype, Plan(instruction, state_.vtype)};
  }
  return known.plan;
}

[[gnu::always_inline]] inline OffloadResponse Model::compute(const Plan& plan,
                                                             const OffloadRequest& request) {
  const Fields fields(request.instruction);
  const u32 result = plan.kernel({state_, state_.at(fields.vd), state_.at(fields.vs2),
                                  plan.reads_vs1 ? state_.at(fields.vs1) : nullptr,
                                  fields.is_masked ? state_.at(0) : nullptr,
                                  fields.has_immediate() ? plan.immediate : request.operands[0]});
  state_.vstart = 0;
  return {true, writes_scalar(request.instruction), result, cycles_of(plan)};
}

[[gnu::always_inline]] inline u64 Model::cycles_of(const Plan& plan) const {
  const auto steps_for = [this](u32 bytes) {
    return ((std::max(bytes, 1U) - 1) >> step_shift_) + 1;
  };
  const u64 steps = steps_for(state_.vl << plan.widest);
  switch (plan.computation->shape) {
    case Shape::ToScalar:
    case Shape::FromScalar: return 1;
    case Shape::Reduce:
    case Shape::WideReduce: return steps + 1;
    case Shape::Divide: return steps * (8U << plan.widest);
    case Shape::MaskLogic:
    case Shape::MaskToScalar:
    case Shape::MaskPrefix: return steps_for((state_.vl + 7) / 8);
    case Shape::MoveRegisters: return steps_for((plan.immediate + 1) * state_.register_bytes);
    case Shape::Gather:
    case Shape::Gather16:
    case Shape::Compress: return std::max(state_.vl, 1U);
    default: return steps;
  }
}

u32 Model::wanted_length(const OffloadRequest& request) const {
  const Fields fields(request.instruction);
  if (bits(request.instruction, 31, 30) == 3) return fields.vs1;  // vsetivli
  if (fields.vs1 != 0) return request.operands[0];
  return fields.vd == 0 ? state_.vl : ~0U;
}

OffloadResponse Model::configure(const OffloadRequest& request) {
  const u32 word = request.instruction;
  const u32 wanted = wanted_length(request);
  u32 vtype = bits(word, 30, 20);
  if (bits(word, 31, 30) == 3) {  // vsetivli
    vtype = bits(word, 29, 20);
  } else if (bits(word, 31, 31) == 1) {  // vsetvl
    if (bits(word, 29, 25) != 0) return reject("it is not an instruction of Zve32x");
    vtype = request.operands[1];
  }
  const bool is_legal = is_supported(vtype);
  state_.vtype = is_legal ? vtype : kVill;
  state_.vl = is_legal ? std::min(wanted, Type(vtype).max_length(state_.register_bytes)) : 0;
  state_.vstart = 0;
  return returns(state_.vl);
}

OffloadResponse Model::access_csr(const OffloadRequest& request) {
  const Fields fields(request.instruction);
  const u32 number = bits(request.instruction, 31, 20);
  const u32 old = read_csr(number);
  const u32 operation = fields.funct3 % 4;
  if (operation != 1 && fields.vs1 == 0) return returns(old);
  if (number >= kVl) return reject("that CSR is read-only");
  const u32 operand = fields.funct3 > 4 ? fields.vs1 : request.operands[0];
  const u32 results[] = {operand, old | operand, old & ~operand};
  write_csr(number, results[operation - 1]);
  return returns(old);
}

u32 Model::read_csr(u32 number) const {
  switch (number) {
    case kVstart: return state_.vstart;
    case kVxsat: return state_.saturated ? 1 : 0;
    case kVxrm: return state_.rounding;
    case kVcsr: return state_.rounding << 1 | (state_.saturated ? 1 : 0);
    case kVl: return state_.vl;
    case kVtype: return state_.vtype;
    default: return state_.register_bytes;
  }
}

void Model::write_csr(u32 number, u32 value) {
  if (number == kVstart) state_.vstart = value % (8 * state_.register_bytes);
  if (number == kVxsat || number == kVcsr) state_.saturated = value % 2 != 0;
  if (number == kVxrm) state_.rounding = bits(value, 1, 0);
  if (number == kVcsr) state_.rounding = bits(value, 2, 1);
  if (number == kVtype) state_.vtype = is_supported(value) ? value : kVill;
  if (number == kVl) {
    state_.vl = std::min(value, Type(state_.vtype).max_length(state_.register_bytes));
  }
}

OffloadResponse Model::reject(std::string_view reason) {
  rejection_reason_ = reason;
  return {};
}

std::vector<u32> Model::save_state() const {
  std::vector<u32> words(state_.registers.size() / 4 + std::size(kSavedCsrs));
  std::memcpy(words.data(), state_.registers.data(), state_.registers.size());
  std::ranges::transform(kSavedCsrs, words.end() - std::size(kSavedCsrs),
                         [this](u32 number) { return read_csr(number); });
  return words;
}

void Model::load_state(std::span<const u32> state) {
  std::size_t word = state_.registers.size() / 4;
  if (state.size() != word + std::size(kSavedCsrs)) {
    throw std::invalid_argument("the state is not that of a vector unit with this VLEN");
  }
  std::memcpy(state_.registers.data(), state.data(), state_.registers.size());
  for (const u32 number : kSavedCsrs) write_csr(number, state[word++]);
}

}  // namespace pqvp::vector
