#include "rtl-cosim/buses/mapped_transactor.hpp"

#include <fmt/format.h>

#include "models/common/errors.hpp"

namespace pqvp {

WordRequest::WordRequest(Access access, u32 first_byte, std::span<const u8> bytes)
    : writes(access == Access::Write),
      address(first_byte),
      byte_enables(static_cast<u8>(((1U << bytes.size()) - 1) << address % 4)) {
  for (u32 i = 0; writes && i < bytes.size(); ++i) data |= u32{bytes[i]} << 8 * (address % 4 + i);
}

std::optional<u32> MappedTransactor::transfer(Access access, u32 address, std::span<u8> data,
                                              u64 cycle) {
  idle_until(cycle);
  skip_to(cycle);
  const Answer answer = exchange({access, address, data});
  stay_awake();
  if (answer.failed) {
    if (errors_may_wait || answer.waited == 0) return std::nullopt;
    throw Mismatch(fmt::format("{}: the RTL made the bus error at {:#010x} wait {} cycles, not 0",
                               rtl().block(), address, answer.waited));
  }
  const u32 word = answer.data >> 8 * (address % 4);
  for (u32 i = 0; access == Access::Read && i < data.size(); ++i) {
    data[i] = static_cast<u8>(word >> 8 * i);
  }
  return static_cast<u32>(now() - cycle - 1);
}

bool MappedTransactor::transfer_untimed(Access access, u32 address, std::span<u8> data) {
  drain();
  const u64 cycle = now();
  bool is_done = true;
  for_each_word(address, data, [&](u32 word, std::span<u8> part) {
    is_done = is_done && transfer(access, word, part, now());
  });
  drain();
  skip_to(cycle);
  return is_done;
}

}  // namespace pqvp
