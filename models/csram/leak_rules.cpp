#include "models/common/leaks/block_rules.hpp"
#include "models/csram/csram.hpp"
#include "models/csram/instructions.hpp"

namespace pqvp::leaks {
namespace {

using csram::Line;

constexpr AddressRange kInstructions{CSRAM_INSTRUCTION_BASE, CSRAM_INSTRUCTION_BYTES};

struct Operand {
  bool is_public() const { return secrets == Line{}; }
  Value lane(u32 first, u32 bytes) const {
    Value value;
    std::memcpy(&value.word, &words[first], bytes);
    std::memcpy(&value.secret, &secrets[first], bytes);
    return value;
  }

  Line words;
  Line secrets;
};

u32 of_conditional_copy(u32 opcode, Value a, Value flags, Value d) {
  // Run the instruction on the least and greatest possible flags to see whether it may copy.
  const auto copies = [opcode](u32 low_byte) {
    return csram::operation_of(opcode).compute({1}, {static_cast<u8>(low_byte)}, {}, 0)[0] != 0;
  };
  if (copies(flags.least())) return a.secret;
  return copies(flags.most()) ? of_either(a, d) : d.secret;
}

u32 of_lane(u32 opcode, Value a, Value b, Value d) {
  switch (opcode) {
    case CSRAM_AND:
    case CSRAM_NAND: return of_and(a, b);
    case CSRAM_OR:
    case CSRAM_NOR: return of_or(a, b);
    case CSRAM_XOR:
    case CSRAM_XNOR: return of_xor(a, b);
    default: break;
  }
  for (const u32 lanes : {CSRAM_LANES8, CSRAM_LANES16, CSRAM_LANES32}) {
    const u32 operation = opcode - lanes;
    if (CSRAM_COPY_IF_EQ <= operation && operation <= CSRAM_COPY_IF_NE) {
      return of_conditional_copy(opcode, a, b, d);
    }
    switch (operation) {
      case CSRAM_ADD: return of_sum(a, b);
      case CSRAM_SUBTRACT: return of_difference(a, b);
      case CSRAM_MULTIPLY: return of_product(a, b);
      case CSRAM_MULTIPLY_ADD: return of_sum({a.word * b.word, of_product(a, b)}, d);
      case CSRAM_COMPARE:
        return of_anything(a, b) & (CSRAM_FLAG_GREATER | CSRAM_FLAG_LESS | CSRAM_FLAG_EQUAL);
      default: break;
    }
  }
  return of_anything(a, b);
}

template <u32 Bytes>
Line of_lanes(u32 opcode, const Operand& a, const Operand& b, const Operand& d) {
  Line secrets{};
  for (u32 at = 0; at < secrets.size(); at += Bytes) {
    const u32 secret = of_lane(opcode, a.lane(at, Bytes), b.lane(at, Bytes), d.lane(at, Bytes));
    std::memcpy(&secrets[at], &secret, Bytes);
  }
  return secrets;
}

// Which CSRAM_LANES* an opcode has. The two saturating opcodes spill into the next width's range.
u32 lanes_of(u32 opcode) {
  const u32 base = opcode % CSRAM_LANES16 < CSRAM_BROADCAST ? opcode - CSRAM_LANES16 : opcode;
  return std::min<u32>(base / CSRAM_LANES16 * CSRAM_LANES16, CSRAM_LANES32);
}

Line secrets_of(const csram::Instruction& in, const Operand& a, const Operand& b, const Operand& d,
                Value data) {
  const auto on_shadow = [&a](u32 opcode, u32 word) {
    return csram::operation_of(opcode).compute(a.secrets, {}, {}, word);
  };
  switch (in.opcode) {
    case CSRAM_NOT: return a.secrets;
    case CSRAM_COPY:
    case CSRAM_SWAP32:
    case CSRAM_SWAP64:
    case CSRAM_OR_REDUCE: return on_shadow(in.opcode, 0);
    case CSRAM_XOR:
    case CSRAM_XNOR:
      if (in.a == in.b) return {};
      break;
    default: break;
  }
  const u32 lanes = lanes_of(in.opcode);
  switch (in.opcode - lanes) {
    case CSRAM_BROADCAST: return on_shadow(in.opcode, data.secret);
    case CSRAM_SHIFT_LEFT:
    case CSRAM_SHIFT_RIGHT:
      return data.secret >> 16 == 0 ? on_shadow(in.opcode, data.word)
                                    : on_shadow(CSRAM_BROADCAST, kAllSecret);
    case CSRAM_SUBTRACT:
      if (in.a == in.b) return {};
      break;
    default: break;
  }
  if (lanes == CSRAM_LANES8) return of_lanes<1>(in.opcode, a, b, d);
  return lanes == CSRAM_LANES16 ? of_lanes<2>(in.opcode, a, b, d) : of_lanes<4>(in.opcode, a, b, d);
}

// Keeps its own copy of the memory, since reading the RTL's would drain its pipeline.
class CsramRules final : public OriginRules {
 public:
  explicit CsramRules(const Context& context)
      : context_(context),
        bytes_(context.settings.at("size")),
        copy_{context.block.shape.addresses.base, bytes_},
        shadow_(context.shadow.find(copy_.base, 1)),
        origins_(context.shadow.find_origins(copy_.base, 1)) {}

  bool check_store(u32 address, Value data) override {
    if (!kInstructions.contains(as_decoded(address), 1)) return copy_.contains(address, 1);
    constexpr u32 kLineNumbers[] = {0, 0xffff, kAllSecret, kAllSecret};
    const u32 reads = csram::operation_of(csram::Instruction(as_decoded(address), 0).opcode).reads;
    context_.findings.require_public(data.secret & kLineNumbers[reads], "C-SRAM line number");
    return true;
  }

  void follow_store(u32 address, u32 size, Value data) override {
    if (copy_.contains(address, size)) {
      std::memcpy(copy_.at(address), &data.word, size);
      return;
    }
    const csram::Instruction in(as_decoded(address), data.word);
    const csram::Operation& operation = csram::operation_of(in.opcode);
    const Operand a = operation.reads >= 1 ? operand(in.a) : Operand{};
    const Operand b = operation.reads >= 2 ? operand(in.b) : Operand{};
    const Operand d = operand(in.d);
    std::ranges::copy(operation.compute(a.words, b.words, d.words, data.word),
                      &bytes_[in.d * sizeof(Line)]);
    add_origin(in.a, a);
    add_origin(in.b, b);
    if (operation.reads >= 3 || operation.is_conditional) add_origin(in.d, d);
    const bool is_public = data.secret == 0 && a.is_public() && b.is_public() && d.is_public();
    const Line secrets = is_public ? Line{} : secrets_of(in, a, b, d, data);
    std::memcpy(&shadow_[in.d * sizeof(Line)], secrets.data(), sizeof(Line));
    std::fill_n(&origins_[in.d * sizeof(Line)], sizeof(Line), context_.shadow.origin());
    if (context_.shadow.keeps_writers()) follow_latches(in, {&a, &b, &d});
  }

  u32 follow_load(u32 address, u32 size) override {
    if (context_.shadow.keeps_writers() && copy_.contains(address, size)) {
      const u32 line = (address + size - 1 - copy_.base) / CSRAM_LINE_BYTES;
      const Origin loaded = context_.shadow.origin();
      add_origin(line, operand(line));
      read_.set(count_secret_bits(operand(line).secrets), context_.shadow);
      context_.shadow.set_origin(loaded);
    }
    return 0;
  }

  std::vector<HeldSecret> held_secrets() const override { return {read_, source_, result_}; }

  void host_wrote(u32 address, u32 size) override {
    if (copy_.contains(address, size)) context_.read(address, {copy_.at(address), size});
  }

 private:
  // The address as the block sees it, wherever the platform has put the block.
  u32 as_decoded(u32 address) const { return address - copy_.base + CSRAM_MEMORY_BASE; }

  void add_origin(u32 line, const Operand& source) const {
    if (source.is_public()) return;
    const Origin* const each = &origins_[line * sizeof(Line)];
    context_.shadow.add_origin(context_.shadow.origins().of_bytes(source.secrets, each));
  }

  void follow_latches(const csram::Instruction& in, const std::array<const Operand*, 3>& sources) {
    const u32 reads = csram::operation_of(in.opcode).reads;
    if (reads != 0) {
      source_.set(count_secret_bits(sources.front()->secrets), context_.shadow);
      read_.set(count_secret_bits(sources[reads - 1]->secrets), context_.shadow);
    }
    result_.set(count_secret_bits(operand(in.d).secrets), context_.shadow);
    context_.shadow.note_writer(copy_.base + in.d * CSRAM_LINE_BYTES, CSRAM_LINE_BYTES);
  }

  Operand operand(u32 line) const {
    Operand result;
    std::memcpy(result.words.data(), &bytes_[line * sizeof(Line)], sizeof(Line));
    std::memcpy(result.secrets.data(), &shadow_[line * sizeof(Line)], sizeof(Line));
    return result;
  }

  Context context_;
  std::vector<u8> bytes_;
  RamView copy_;
  u8* shadow_;
  Origin* origins_;
  // The RTL's pipeline keeps the last line read, the last first source and the last result.
  HeldSecret read_{"read latch"};
  HeldSecret source_{"source latch"};
  HeldSecret result_{"result latch"};
};

}  // namespace
}  // namespace pqvp::leaks

namespace pqvp::csram {

std::unique_ptr<leaks::BlockRules> make_leak_rules(const leaks::Context& context) {
  return std::make_unique<leaks::CsramRules>(context);
}

}  // namespace pqvp::csram
