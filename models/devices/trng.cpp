#include "models/devices/trng.hpp"

#include <pqvp/encodings/trng.h>

#include "models/common/keccak.hpp"

namespace pqvp {
namespace {

constexpr u32 kWordsPerPermutation = kShake256Rate / sizeof(u32);
constexpr u8 kShakePadding = 0x1f;
constexpr u8 kLastPadding = 0x80;

}  // namespace

Trng::Trng(const sc_core::sc_module_name& name, const TrngConfig& config)
    : RegisterDevice(name, kSize, 4, 4), config_(config), sponge_{config.seed} {
  const auto absorb = [this](std::size_t at, u8 byte) {
    sponge_[at / 8] ^= u64{byte} << (at % 8 * 8);
  };
  std::size_t next = sizeof config.seed;
  for (const char letter : std::string_view(basename()).substr(0, kShake256Rate - next - 1)) {
    absorb(next++, letter);
  }
  absorb(next, kShakePadding);
  absorb(kShake256Rate - 1, kLastPadding);
  keccak_permute(sponge_);
}

void Trng::reset() { ready_at_ = sc_core::sc_time_stamp() + config_.word_time; }

void Trng::list_counters(CounterList& list) const {
  list.add("words", words_);
  list.add("status_reads", status_reads_);
  list.add("empty_reads", empty_reads_);
}

u32 Trng::status() const {
  if (words_ >= config_.fail_after) return TRNG_STATUS_FAILED;
  return sc_core::sc_time_stamp() >= ready_at_ ? TRNG_STATUS_READY : 0;
}

u32 Trng::peek(u32 offset) const {
  if (offset == TRNG_REG_STATUS) return status();
  if (offset != TRNG_REG_DATA || status() != TRNG_STATUS_READY) return 0;
  const u64 index = words_ % kWordsPerPermutation;
  return static_cast<u32>(sponge_[index / 2] >> (index % 2 * 32));
}

void Trng::after_read(u32 offset) {
  if (offset == TRNG_REG_STATUS) ++status_reads_;
  if (offset != TRNG_REG_DATA) return;
  if (status() != TRNG_STATUS_READY) {
    ++empty_reads_;
    return;
  }
  if (++words_ % kWordsPerPermutation == 0) keccak_permute(sponge_);
  ready_at_ = sc_core::sc_time_stamp() + config_.word_time;
}

}  // namespace pqvp
