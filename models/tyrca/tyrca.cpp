#include "models/tyrca/tyrca.hpp"

#include <pqvp/encodings/tyrca.h>

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "models/common/keccak.hpp"
#include "models/common/latency.hpp"

namespace pqvp::tyrca {
namespace {

constexpr std::size_t kRingWords = 4;
constexpr OffloadResponse kRejected{};
constexpr OffloadResponse kNoResult{.accepted = true, .cycles = 1};

constexpr OffloadResponse returns(u32 value) {
  return {.accepted = true, .writes_rd = true, .result = value, .cycles = 1};
}

struct Product {
  u32 low;
  u32 high;
};

Product multiply(u32 a, u32 b) {
  // It takes a step for each set bit of the first. Of HQC's operands, one is mostly zero.
  const u64 product = carryless_product(std::min(a, b), std::max(a, b));
  return {static_cast<u32>(product), static_cast<u32>(product >> 32)};
}

u32 divide_out(u32 x, u32 polynomial, unsigned high_bit, unsigned low_bit) {
  x &= 0xffff;
  for (unsigned bit = high_bit; bit >= low_bit; --bit) {
    if (bits(x, bit, bit) != 0) x ^= (0x100 | (polynomial & 0xff)) << (bit - 8);
  }
  return x;
}

OffloadResponse galois_field(u32 operation, u32 a, u32 b) {
  const auto digit_product = [&](unsigned digit) {
    return returns(multiply(bits(a, 2 * digit + 1, 2 * digit), b & 0x7f).low);
  };
  switch (operation) {
    case TYRCA_GF_CLMUL0: return digit_product(0);
    case TYRCA_GF_CLMUL1: return digit_product(1);
    case TYRCA_GF_CLMUL2: return digit_product(2);
    case TYRCA_GF_CLMUL3: return digit_product(3);
    case TYRCA_GF_REDUCE_HIGH: return returns(divide_out(a, b, 15, 13));
    case TYRCA_GF_REDUCE_MIDDLE: return returns(divide_out(a, b, 12, 10));
    case TYRCA_GF_REDUCE_LOW: return returns(divide_out(a, b, 9, 8));
    default: return kRejected;
  }
}

}  // namespace

BlockType block_type() {
  return {.name = "tyrca",
          .summary = "HQC coprocessor: carry-less products, GF(256) and Keccak",
          .settings = {{.key = "keccak_rounds_per_cycle",
                        .initial = 1,
                        .min = 1,
                        .max = kKeccakRounds,
                        .help = "Keccak rounds in one cycle",
                        .parameter = "KeccakRoundsPerCycle"},
                       offload_cycles_spec()},
          .disassemble = disassemble,
          .make_model = [](const Settings& settings) { return std::make_unique<Model>(settings); },
          .operands_read = operands_read,
          .make_leak_rules = make_leak_rules,
          .leaves_memory_alone = true,
          .opcodes = {{TYRCA_OPCODE}},
          .stimulus = write_stimulus,
          .stimulus_steps = 400'000,
          .coverage = declare_coverage};
}

Model::Model(const Settings& settings)
    : Block({.state = {{{"t"}, {"u"}, {"a_high"}, {"b_high"}, {"keccak", 50}}}}),
      offload_cycles_(latency_in(settings, offload_cycles_spec())) {
  const u64 rounds_per_cycle = settings.at("keccak_rounds_per_cycle");
  permute_cycles_ = (kKeccakRounds + rounds_per_cycle - 1) / rounds_per_cycle + 1;
}

bool Model::decodes(u32 instruction) const { return bits(instruction, 6, 0) == TYRCA_OPCODE; }

bool Model::writes_rd(u32 instruction) const {
  const u32 operation = bits(instruction, 31, 25);
  switch (bits(instruction, 14, 12)) {
    case TYRCA_UNIT_KECCAK: return operation == TYRCA_KECCAK_READ;
    case TYRCA_UNIT_STATE: return operation == TYRCA_STATE_USED || operation >= TYRCA_STATE_READ_T;
    default: return true;
  }
}

[[gnu::flatten]] OffloadResponse Model::offload(const OffloadRequest& request) {
  OffloadResponse response = execute(request);
  if (response.accepted) response.cycles += offload_cycles_;
  activity_.record(request, response);
  return response;
}

OffloadResponse Model::execute(const OffloadRequest& request) {
  if (!decodes(request.instruction)) return kRejected;
  const u32 operation = bits(request.instruction, 31, 25);
  const u32 a = request.operands[0];
  const u32 b = request.operands[1];
  switch (bits(request.instruction, 14, 12)) {
    case TYRCA_UNIT_RING: return ring(operation, a, b);
    case TYRCA_UNIT_GF: return galois_field(operation, a, b);
    case TYRCA_UNIT_KECCAK: return keccak(operation, a, b);
    case TYRCA_UNIT_STATE: return state(operation, a, b);
    default: return kRejected;
  }
}

OffloadResponse Model::ring(u32 operation, u32 a, u32 b) {
  switch (operation) {
    case TYRCA_RING_LOW: {
      const Product p = multiply(a, b);
      t_ = p.low ^ p.high;
      u_ = p.high;
      return returns(p.low);
    }
    case TYRCA_RING_HIGH: {
      const Product q = multiply(a, b);
      a_high_ = a;
      b_high_ = b;
      t_ ^= q.low;
      u_ ^= q.low ^ q.high;
      return returns(q.high);
    }
    case TYRCA_RING_MIDDLE: {
      const Product r = multiply(a ^ a_high_, b ^ b_high_);
      const u32 result = r.low ^ t_;
      t_ = r.high ^ u_;
      return returns(result);
    }
    case TYRCA_RING_FINISH: return returns(t_);
    default: return kRejected;
  }
}

OffloadResponse Model::keccak(u32 operation, u32 index, u32 word) {
  if (operation == TYRCA_KECCAK_PERMUTE) {
    static_assert(std::endian::native == std::endian::little);
    auto lanes = std::bit_cast<std::array<u64, 25>>(keccak_words_);
    keccak_permute(lanes);
    keccak_words_ = std::bit_cast<decltype(keccak_words_)>(lanes);
    return {.accepted = true, .cycles = permute_cycles_};
  }
  if (index >= keccak_words_.size()) return kRejected;
  if (operation == TYRCA_KECCAK_READ) return returns(keccak_words_[index]);
  if (operation != TYRCA_KECCAK_WRITE) return kRejected;
  keccak_words_[index] = word;
  return kNoResult;
}

OffloadResponse Model::state(u32 operation, u32 a, u32 b) {
  switch (operation) {
    case TYRCA_STATE_USED:
      return returns(std::max({t_, u_, a_high_, b_high_, std::ranges::max(keccak_words_)}) != 0);
    case TYRCA_STATE_WIPE:
      t_ = u_ = a_high_ = b_high_ = 0;
      keccak_words_ = {};
      return kNoResult;
    case TYRCA_STATE_WRITE_TU:
      t_ = a;
      u_ = b;
      return kNoResult;
    case TYRCA_STATE_WRITE_AB:
      a_high_ = a;
      b_high_ = b;
      return kNoResult;
    case TYRCA_STATE_READ_T: return returns(t_);
    case TYRCA_STATE_READ_U: return returns(u_);
    case TYRCA_STATE_READ_A: return returns(a_high_);
    case TYRCA_STATE_READ_B: return returns(b_high_);
    default: return kRejected;
  }
}

std::vector<u32> Model::save_state() const {
  std::vector<u32> state(kRingWords + keccak_words_.size());
  std::ranges::copy(std::array{t_, u_, a_high_, b_high_}, state.begin());
  std::ranges::copy(keccak_words_, state.begin() + kRingWords);
  return state;
}

void Model::load_state(std::span<const u32> state) {
  if (state.size() != kRingWords + keccak_words_.size()) {
    throw std::invalid_argument("TYRCA's state is 54 words");
  }
  t_ = state[0];
  u_ = state[1];
  a_high_ = state[2];
  b_high_ = state[3];
  std::ranges::copy(state.subspan(kRingWords), keccak_words_.begin());
}

}  // namespace pqvp::tyrca
