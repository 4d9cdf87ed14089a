#include "models/csram/schedule.hpp"

#include <algorithm>

namespace pqvp::csram {
namespace {

constexpr std::size_t kDestination = 2;

}  // namespace

u64 Schedule::grant_instruction(const Instruction& in, u32 reads, u64 cycle) {
  const u64 grant = std::max(cycle, decode_free_from_);
  const std::array lines = {in.a, in.b, in.d};
  u64 first_read = reads == 0 ? grant + 2 : std::max(grant + 2, read_port_free_from_);
  for (u64 index = issued_; index-- > 0;) {
    const Flight& earlier = flights_[index % flights_.size()];
    if (earlier.written < first_read) break;
    for (u32 read = 0; read < reads; ++read) {
      if (lines[read] != earlier.lines[kDestination]) continue;
      first_read = std::max(first_read + read, earlier.written + 1) - read;
    }
  }

  const u64 decoded = first_read - 1;
  const u64 written = decoded + stages_ - 1;
  flights_[issued_++ % flights_.size()] = {decoded, written, lines, reads};
  decode_free_from_ = decoded;
  if (reads != 0) read_port_free_from_ = first_read + reads;
  idle_from_ = written + 1;
  return grant;
}

u64 Schedule::grant_access(Access access, u32 line, u64 cycle) const {
  const auto is_delayed = [&] {
    for (u64 index = issued_; index-- > 0;) {
      const Flight& flight = flights_[index % flights_.size()];
      if (flight.written < cycle) break;
      if (delays(flight, access, line, cycle)) return true;
    }
    return false;
  };
  while (cycle < idle_from_ && is_delayed()) ++cycle;
  return cycle;
}

bool Schedule::delays(const Flight& flight, Access access, u32 line, u64 cycle) {
  if (flight.lines[kDestination] == line) return true;
  if (access == Access::Read)
    return flight.decoded < cycle && cycle <= flight.decoded + flight.reads;
  for (u32 read = 0; read < flight.reads; ++read) {
    if (flight.lines[read] == line && flight.decoded + 1 + read >= cycle) return true;
  }
  return flight.written == cycle;
}

}  // namespace pqvp::csram
