#include "tests/rtl-cosim/flat_cache.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pqvp::test {
namespace {

void expect_flat(bool holds, std::string_view what) {
  if (!holds) throw Mismatch(fmt::format("flat memory disagrees with {}", what));
}

}  // namespace

FlatCache::FlatCache(const Settings& settings, u32 seed)
    : episode(episode_of("cache", settings, seed)), bytes(episode.ram.size), dice_(seed) {
  for (u8& byte : bytes) byte = static_cast<u8>(dice_.word());
}

std::unique_ptr<CacheBench> FlatCache::make_bench(Implementation implementation) {
  auto bench = std::make_unique<CacheBench>(implementation, episode.settings, "cache",
                                            CosimOptions(), episode.ram);
  bench->link().debug_transfer(Access::Write, memory.base, bytes);
  return bench;
}

std::vector<u64> FlatCache::play(CacheBench& bench, std::size_t steps) {
  std::vector<u64> cycles;
  while (cycles.size() < steps) {
    const Step& step = episode.steps.at(played_++);
    if (const auto* transfer = std::get_if<step::Transfer>(&step)) {
      cycles.push_back(access(bench, *transfer));
      if (dice_.one_in(12)) debug_access(bench, transfer->offset);
    } else if (const auto* request = std::get_if<OffloadRequest>(&step)) {
      const OffloadResponse response = bench.offload(*request);
      OffloadResponse expected = oracle.execute(*request);
      if (expected.accepted) expected.cycles = response.cycles;
      expect_flat(response == expected,
                  fmt::format("the response to {:#010x}", request->instruction));
      cycles.push_back(response.cycles);
    } else {
      cycles.push_back(bench.link().write_back());
      expect_flat(bench.ram() == bytes, "RAM after writing back");
    }
  }
  return cycles;
}

void FlatCache::check_all_of_ram(CacheBench& bench) const {
  bench.block().finish();
  expect_flat(bench.ram() == bytes, "RAM after publishing");
}

u64 FlatCache::access(CacheBench& bench, const step::Transfer& step) {
  u32 expected = step.value;
  u32 found = step.value;
  memory.transfer(step.access, step.offset, {reinterpret_cast<u8*>(&expected), step.size});
  const u32 wait = *bench.link().transfer(step.access, step.offset,
                                          {reinterpret_cast<u8*>(&found), step.size}, 0);
  expect_flat(found == expected, "a load");
  return wait;
}

void FlatCache::debug_access(CacheBench& bench, u32 address) {
  std::vector<u8> data(dice_.below(3 * episode.settings.at("line_size")));
  if (!memory.contains(address, data.size())) return;
  if (dice_.one_in(2)) {
    bench.link().debug_transfer(Access::Read, address, data);
    expect_flat(std::equal(data.begin(), data.end(), memory.at(address)), "a debug read");
    return;
  }
  for (u8& byte : data) byte = static_cast<u8>(dice_.word());
  std::ranges::copy(data, memory.at(address));
  bench.link().debug_transfer(Access::Write, address, data);
  expect_flat(std::equal(data.begin(), data.end(), &bench.ram()[address - memory.base]),
              "RAM after a debug write");
}

}  // namespace pqvp::test
