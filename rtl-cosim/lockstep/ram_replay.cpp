#include "rtl-cosim/lockstep/ram_replay.hpp"

#include "rtl-cosim/lockstep/difference.hpp"

namespace pqvp {
namespace {

constexpr std::string_view kWhat = "the next access to RAM";
constexpr std::string_view kNone = "makes no more";

std::string describe(Access access, u32 address, std::size_t size) {
  return fmt::format("{} {} bytes at {:#010x}", access == Access::Read ? "reads" : "writes", size,
                     address);
}

}  // namespace

void RamReplay::attach(RamPort& ram, Block& rtl, Block& model) {
  ram_ = &ram;
  rtl.attach_ram(rtl_port_);
  model.attach_ram(model_port_);
}

void RamReplay::check_no_backlog(Access access) const {
  if (backlog(access) != 0) report_difference(block_, kWhat, describe_next(access), kNone);
}

std::string RamReplay::describe_next(Access access) const {
  const std::deque<Transfer>& log = logs_[index_of(access)];
  return log.empty() ? std::string(kNone) : describe(access, log.front().address, log.front().size);
}

u32 RamReplay::perform(Access access, u32 address, std::span<u8> data) {
  Transfer done{address, ram_->transfer(access, address, data), static_cast<u32>(data.size()), {}};
  std::ranges::copy(data, done.bytes.begin());
  logs_[index_of(access)].push_back(done);
  return done.wait;
}

u32 RamReplay::replay(Access access, u32 address, std::span<u8> data) {
  std::deque<Transfer>& log = logs_[index_of(access)];
  if (log.empty() || log.front().address != address || log.front().size != data.size()) {
    report_difference(block_, kWhat, describe_next(access), describe(access, address, data.size()));
  }
  const Transfer rtl = log.front();
  log.pop_front();
  ++compared_;
  const auto bytes = std::span(rtl.bytes).first(rtl.size);
  if (access == Access::Read) std::ranges::copy(bytes, data.begin());
  compare_bytes(block_, "written", address, bytes, data);
  return rtl.wait;
}

}  // namespace pqvp
