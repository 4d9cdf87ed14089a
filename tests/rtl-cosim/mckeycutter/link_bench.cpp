#include "tests/rtl-cosim/mckeycutter/link_bench.hpp"

#include <algorithm>

namespace pqvp::test::mckeycutter {

LinkBench::LinkBench(Implementation implementation, const CosimOptions& options,
                     std::string_view plugin, const Settings& changes)
    : ram_(kRamBytes, kUnwritten) {
  const BlockType& type = *find_block_type("mckeycutter");
  block_ =
      make_block(type, type.settings_with(changes), implementation, plugin_path(plugin), options);
  block_->connect_memory(*this, addresses());
}

u64 LinkBench::counter(std::string_view name) const {
  const Counters counters = block_->counters();
  return counters.at(std::ranges::find(counters, name, &Counter::name) - counters.begin()).value;
}

std::optional<u32> LinkBench::access(Access kind, u32 offset, std::span<u8> data) {
  block_->worker()->advance(cycle);
  const std::optional<u32> wait =
      block_->memory_target()->transfer(kind, MCKEYCUTTER_BASE + offset, data, cycle);
  cycle += 1 + wait.value_or(0);
  return wait;
}

u32 LinkBench::read(u32 offset) {
  u32 value = 0xdeadbeef;
  if (!access(Access::Read, offset, {reinterpret_cast<u8*>(&value), sizeof value})) {
    throw Mismatch("bench: a read of a word fails");
  }
  return value;
}

void LinkBench::write(u32 offset, u32 value) {
  if (!access(Access::Write, offset, {reinterpret_cast<u8*>(&value), sizeof value})) {
    throw Mismatch("bench: a write of a word fails");
  }
}

void LinkBench::start(const Job& job) {
  write(MCKEYCUTTER_REG_SET, job.set);
  write(MCKEYCUTTER_REG_SOURCE, job.source);
  write(MCKEYCUTTER_REG_DESTINATION, job.destination);
  write(MCKEYCUTTER_REG_PUBLIC_KEY, job.public_key);
  write(MCKEYCUTTER_REG_COUNT, job.count);
  write(MCKEYCUTTER_REG_SEEDS, job.seeds);
  write(MCKEYCUTTER_REG_RUN_BITS, job.run_bits);
  write(MCKEYCUTTER_REG_COMMAND, job.command);
}

void LinkBench::pass(u64 cycles) {
  cycle += cycles;
  block_->worker()->advance(cycle);
}

u64 LinkBench::wait() {
  const u64 first = cycle;
  while (block_->busy()) {
    cycle = std::max(cycle, block_->worker()->next_event());
    block_->worker()->advance(cycle);
  }
  return cycle - first;
}

u64 LinkBench::run(const Job& job) {
  start(job);
  return wait();
}

void LinkBench::store(u32 address, std::string_view bytes) {
  ram_.replace(address - kRam, bytes.size(), bytes);
}

std::string LinkBench::load(u32 address, std::size_t size) const {
  return ram_.substr(address - kRam, size);
}

std::optional<u32> LinkBench::transfer(Access access, u32 address, std::span<u8> data, u64 /*at*/) {
  const auto size = static_cast<u32>(data.size());
  if (!addresses().contains(address, size) || address % 4 + size > 4) {
    throw Mismatch("bench: DMA is not within a word of RAM");
  }
  RamView{kRam, {reinterpret_cast<u8*>(ram_.data()), kRamBytes}}.transfer(access, address, data);
  ++transfers;
  if (access == Access::Write) bytes_written += size;
  return ram_wait ? ram_wait(address) : 0;
}

Job key_job(u32 command, u32 set) {
  return {.command = command,
          .set = set,
          .source = LinkBench::kRam,
          .destination = LinkBench::kRam + 0x1'0000,
          .public_key = LinkBench::kRam + 0x2'0000};
}

Job sort_job(u32 count, u32 run_bits) {
  Job job = key_job(MCKEYCUTTER_COMMAND_SORT);
  job.count = count;
  job.run_bits = run_bits;
  return job;
}

u32 cache_like_wait(u32 address) { return address % 192 == 0 ? 9 : 0; }

}  // namespace pqvp::test::mckeycutter
