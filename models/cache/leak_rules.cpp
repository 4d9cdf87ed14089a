#include "models/cache/cache.hpp"
#include "models/cache/compute.hpp"
#include "models/common/leaks/block_rules.hpp"

namespace pqvp::leaks {
namespace {

using cache::Command;
using cache::Operation;

class CacheRules final : public BlockRules {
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
    Command& command = *command_;
    switch (command.operation) {
      case Operation::Compare: return command.a != command.b && reads_a_secret(command) ? 1 : 0;
      case Operation::And: combine(command, of_and); return 0;
      case Operation::Or: combine(command, of_or); return 0;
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

 private:
  static u32 bytes_of(const Command& command) { return command.lines * command.line_size; }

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

  template <class Combine>
  void combine(const Command& command, Combine rule) const {
    const auto operand = [this](const std::vector<u8>& words, u32 address, u32 at) {
      Value value;
      std::memcpy(&value.word, &words[at], 4);
      std::memcpy(&value.secret, shadow_.at(address + at), 4);
      return value;
    };
    for (u32 at = 0; at < bytes_of(command); at += 4) {
      const u32 secret = rule(operand(a_, command.a, at), operand(b_, command.b, at));
      std::memcpy(shadow_.at(command.d + at), &secret, 4);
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
      for (u32 at = first; at < extent; at += stride) {
        std::memcpy(shadow_.at(command.d + at), &secret, sizeof secret);
      }
    }
  }

  Context context_;
  RamView shadow_;
  cache::Config config_;
  cache::ArrayFormat format_;
  std::optional<Command> command_;
  std::vector<u8> a_;
  std::vector<u8> b_;
};

}  // namespace
}  // namespace pqvp::leaks

namespace pqvp::cache {

std::unique_ptr<leaks::BlockRules> make_leak_rules(const leaks::Context& context) {
  return std::make_unique<leaks::CacheRules>(context);
}

}  // namespace pqvp::cache
