#include "models/cache/cache.hpp"
#include "models/cache/compute.hpp"
#include "models/cache/leak_merge.hpp"
#include "models/common/leaks/block_rules.hpp"

namespace pqvp::leaks {
namespace {

using cache::Command;
using cache::Operation;

class CacheRules final : public OriginRules {
 public:
  explicit CacheRules(const Context& context)
      : context_(context), shadow_(context.shadow.ram()), config_(context.settings) {}

  bool check_offload(const Offload& offload) override {
    const std::optional<Operation> operation = cache::operation_of(offload.instruction);
    if (!operation) return false;
    command_.reset();
    Reporter& findings = context_.findings;
    if (*operation == Operation::Info || *operation == Operation::Configure) {
      const u32 polynomial = *operation == Operation::Configure ? offload.b.secret : 0;
      findings.require_public(offload.a.secret | polynomial, "cache setting");
      return true;
    }
    const Command& command = command_.emplace(*operation, offload.request(), format_, config_);
    findings.require_public((command.reads_a() ? offload.a.secret : 0) |
                                (command.reads_b() ? offload.b.secret : 0) |
                                (command.writes() ? offload.c.secret : 0),
                            "cache operand");
    if (!command.writes()) findings.require_public(offload.c.secret, "cache line count");
    if (*operation == Operation::And || *operation == Operation::Or) keep_sources(command);
    return true;
  }

  u32 follow_offload(const Offload& offload) override {
    if (!command_) {
      if (cache::operation_of(offload.instruction) == Operation::Configure) {
        format_ = {offload.a.word, offload.b.word};
      }
      return 0;
    }
    const Command& command = *command_;
    const auto [d, a, b] = command.operands();
    note_source(command, a, command.operation == Operation::ToPlanes);
    note_source(command, b, false);
    if (context_.shadow.keeps_writers()) follow_latches(command);
    const bool is_merged = !context_.is_of_secrets && merge_.follow(command, a_, b_);
    const u32 result = is_merged ? 0 : follow_command(command, offload);
    if (d.used) note_result(command, d);
    return result;
  }

  std::vector<HeldSecret> held_secrets() const override {
    return {latches_.sense, latches_.carry, latches_.predicate, latches_.transposer};
  }
  void keep_over_reset(const WipingRules& old) override {
    latches_ = static_cast<const CacheRules&>(old).latches_;
  }

 private:
  u32 follow_command(Command command, const Offload& offload) const {
    switch (command.operation) {
      case Operation::Compare: return command.a != command.b && reads_a_secret(command) ? 1 : 0;
      case Operation::And: combine<of_and>(command); return 0;
      case Operation::Or: combine<of_or>(command); return 0;
      case Operation::Add:
      case Operation::Multiply:
      case Operation::FieldMultiply: follow_arithmetic(command); return 0;
      // For the rest, running the same or a similar command on the shadow gives the secret bits.
      case Operation::Set: command.a = of_equality(offload.a, {}); break;
      case Operation::Not: command.operation = Operation::Copy; break;
      case Operation::Xor:
        if (command.a != command.b) command.operation = Operation::Or;
        break;
      default: break;
    }
    return cache::compute(command, shadow_);
  }

  // What the RTL keeps of an instruction's data. Each but the transposer is as wide as a row.
  struct Latches {
    HeldSecret sense{"sense latches"};
    HeldSecret carry{"carry latches"};
    HeldSecret predicate{"predicate latches"};
    HeldSecret transposer{"transposer"};
    u32 transposer_lines = 0;  // How many of its lines secrets have reached.
  };

  static u32 bytes_of(const Command& command) { return command.lines * command.line_size; }

  // Latches take all of an instruction's secrets that fit. They are clean again only once an
  // instruction with public sources has filled them.
  void follow_latches(const Command& command) {
    using enum Operation;
    const auto [d, a, b] = command.operands();
    const u64 secret = secret_bits_in(command, a, command.operation == ToPlanes) +
                       secret_bits_in(command, b, false);
    const auto fill = [&](HeldSecret& latches, u32 lines, bool covers_them) {
      if (secret == 0 && covers_them) latches.bits = 0;
      latches.add(secret, context_.shadow);
      latches.bits = std::min(latches.bits, u64{8} * lines * config_.line_size);
    };
    const u32 row = config_.row_lines();
    const bool fills_row = command.lines >= row;
    const bool multiplies = command.operation == Multiply || command.operation == FieldMultiply;
    // A product of single bits has no partial result to read as its second operand.
    fill(latches_.sense, 2 * row, fills_row && b.used && (!multiplies || format_.width > 1));
    if (command.operation == Add || command.operation == Multiply) {
      fill(latches_.carry, row, fills_row);
    }
    if (multiplies) fill(latches_.predicate, row, fills_row);
    if (command.transposes()) {
      const u32 lines = command.operation == ToPlanes ? command.container_bits() : format_.width;
      u32& reached = latches_.transposer_lines;
      if (secret != 0) reached = std::max(reached, lines);
      fill(latches_.transposer, reached, lines >= reached);
      if (latches_.transposer.bits == 0) reached = 0;
    }
  }

  // Calls `visit` with each piece of an operand. Those of a bit array have gaps between them.
  static void for_each_piece(const Command& command, const cache::Operand& operand, bool is_whole,
                             auto&& visit) {
    if (is_whole) return visit(operand.address, operand.bytes);
    for (u32 at = 0; at < operand.bytes; at += command.plane_stride * command.line_size) {
      visit(operand.address + at, bytes_of(command));
    }
  }

  u64 secret_bits_in(const Command& command, const cache::Operand& source, bool is_whole) const {
    u64 secret = 0;
    if (!source.used) return 0;
    for_each_piece(command, source, is_whole,
                   [&](u32 address, u32 size) { secret += context_.shadow.count(address, size); });
    return secret;
  }

  void note_source(const Command& command, const cache::Operand& source, bool is_whole) const {
    if (!source.used) return;
    for_each_piece(command, source, is_whole,
                   [this](u32 address, u32 size) { context_.shadow.note_read(address, size); });
  }

  void note_result(const Command& command, const cache::Operand& destination) const {
    for_each_piece(command, destination, command.operation == Operation::FromPlanes,
                   [this](u32 address, u32 size) { context_.shadow.note_write(address, size); });
  }

  bool reads_a_secret(const Command& command) const {
    return has_secret({shadow_.at(command.a), bytes_of(command)}) ||
           has_secret({shadow_.at(command.b), bytes_of(command)});
  }

  // Saves the sources before the result overwrites them: a public mask can clear a secret bit.
  void keep_sources(const Command& command) {
    if (command.defect(shadow_.range())) return;
    a_.resize(bytes_of(command));
    b_.resize(bytes_of(command));
    context_.read(command.a, a_);
    context_.read(command.b, b_);
  }

  // It takes 16 bytes at a time, the smallest line, which the compiler turns into SIMD
  // instructions.
  template <Rule Combine>
  void combine(const Command& command) const {
    using Piece = std::array<u32, 4>;
    const std::array<const u8*, 4> sources = {a_.data(), shadow_.at(command.a), b_.data(),
                                              shadow_.at(command.b)};
    u8* const result = shadow_.at(command.d);
    for (u32 at = 0, bytes = bytes_of(command); at < bytes; at += sizeof(Piece)) {
      const auto piece = [at](const u8* source) {
        Piece words;
        std::memcpy(&words, source + at, sizeof words);
        return words;
      };
      const Piece a = piece(sources[0]), a_secret = piece(sources[1]);
      const Piece b = piece(sources[2]), b_secret = piece(sources[3]);
      Piece secret;
      for (std::size_t i = 0; i < secret.size(); ++i) {
        secret[i] = Combine({a[i], a_secret[i]}, {b[i], b_secret[i]});
      }
      std::memcpy(result + at, &secret, sizeof secret);
    }
  }

  // Secrecy spreads to an element's higher bits, and in a field product to all of its bits.
  void follow_arithmetic(const Command& command) const {
    const u32 stride = command.plane_stride * command.line_size;
    const u32 extent = format_.width * stride;
    for (u32 first = 0; first < bytes_of(command); first += sizeof(u64)) {
      u64 secret = 0;
      for (u32 at = first; at < extent; at += stride) {
        for (const u32 source : {command.a, command.b}) {
          u64 plane = 0;
          std::memcpy(&plane, shadow_.at(source + at), sizeof plane);
          secret |= plane;
        }
        std::memcpy(shadow_.at(command.d + at), &secret, sizeof secret);
      }
      if (command.operation != Operation::FieldMultiply) continue;
      if (secret != 0 && !context_.is_of_secrets) {
        secret &=
            may_be_nonzero(command.a + first, stride) & may_be_nonzero(command.b + first, stride);
      }
      for (u32 at = first; at < extent; at += stride) {
        std::memcpy(shadow_.at(command.d + at), &secret, sizeof secret);
      }
    }
  }

  // A bit for each of 64 elements. Firmware may leave padding unwritten if it multiplies it by
  // zero. Reading the factors would slow the check of secrets down, for little gain.
  u64 may_be_nonzero(u32 address, u32 stride) const {
    u64 any = 0;
    for (u32 bit = 0; bit < format_.width; ++bit, address += stride) {
      u64 word = 0;
      u64 secret = 0;
      context_.read(address, {reinterpret_cast<u8*>(&word), sizeof word});
      std::memcpy(&secret, shadow_.at(address), sizeof secret);
      any |= word | secret;
    }
    return any;
  }

  Context context_;
  RamView shadow_;
  cache::Config config_;
  cache::ArrayFormat format_;
  std::optional<Command> command_;
  std::vector<u8> a_;
  std::vector<u8> b_;
  Latches latches_;
  MaskedMerge merge_{shadow_};
};

}  // namespace
}  // namespace pqvp::leaks

namespace pqvp::cache {

std::unique_ptr<leaks::BlockRules> make_leak_rules(const leaks::Context& context) {
  return std::make_unique<leaks::CacheRules>(context);
}

}  // namespace pqvp::cache
