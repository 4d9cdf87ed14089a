#include "rtl-cosim/lockstep/replayed_memory.hpp"

namespace pqvp {
namespace {

constexpr std::string_view kWhat = "the next access to RAM";
constexpr std::string_view kNone = "makes no more";

std::string describe(Access access, u32 address, std::size_t size) {
  return fmt::format("{} {} bytes at {:#010x}", access == Access::Read ? "reads" : "writes", size,
                     address);
}

}  // namespace

void ReplayedMemory::connect(MemoryTarget& memory, AddressRange addresses) {
  memory_ = &memory;
  sides_.rtl->connect_memory(rtl_port_, addresses);
  sides_.model->connect_memory(model_port_, addresses);
}

u64 ReplayedMemory::check() {
  for (const Access access : {Access::Read, Access::Write}) check_no_backlog(access);
  return 0;
}

void ReplayedMemory::check_no_backlog(Access access) const {
  if (backlog(access) != 0) sides_.differ(kWhat, describe_next(access), kNone);
}

std::string ReplayedMemory::describe_next(Access access) const {
  const std::deque<Transfer>& log = logs_[index_of(access)];
  return log.empty() ? std::string(kNone) : describe(access, log.front().address, log.front().size);
}

std::optional<u32> ReplayedMemory::perform(Access access, u32 address, std::span<u8> data,
                                           u64 cycle) {
  Transfer done{
      address, memory_->transfer(access, address, data, cycle), static_cast<u32>(data.size()), {}};
  std::ranges::copy(data, done.bytes.begin());
  logs_[index_of(access)].push_back(done);
  return done.wait;
}

std::optional<u32> ReplayedMemory::replay(Access access, u32 address, std::span<u8> data,
                                          u64 /*cycle*/) {
  std::deque<Transfer>& log = logs_[index_of(access)];
  if (log.empty() || log.front().address != address || log.front().size != data.size()) {
    sides_.differ(kWhat, describe_next(access), describe(access, address, data.size()));
  }
  const Transfer rtl = log.front();
  log.pop_front();
  ++sides_.compared;
  if (access == Access::Read && !rtl.wait) return std::nullopt;
  const auto bytes = std::span(rtl.bytes).first(rtl.size);
  if (access == Access::Read) std::ranges::copy(bytes, data.begin());
  compare_bytes(sides_.name, "written", address, bytes, data);
  return rtl.wait;
}

}  // namespace pqvp
