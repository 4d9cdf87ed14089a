#include "tests/rtl-cosim/cache_mix.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pqvp::test {
namespace {

void expect_flat(bool holds, std::string_view what) {
  if (!holds) throw Mismatch(fmt::format("flat memory disagrees with {}", what));
}

}  // namespace

CacheMix::CacheMix(const Settings& settings, u32 seed)
    : config_(settings), random_(seed), flat_(ram_bytes_for(config_)), oracle_(config_, flat()) {
  for (u8& byte : flat_) byte = static_cast<u8>(random_.word());
}

void CacheMix::fill(CacheBench& bench) {
  bench.link().debug_transfer(Access::Write, kRamBase, flat_);
}

std::vector<u64> CacheMix::run(CacheBench& bench, unsigned transactions) {
  std::vector<u64> cycles;
  while (cycles.size() < transactions) {
    const u32 kind = random_.below(200);
    if (kind < 130) {
      cycles.push_back(access(bench));
    } else if (kind < 190) {
      cycles.push_back(instruction(bench));
    } else if (kind < 199) {
      debug_access(bench);
    } else {
      cycles.push_back(write_back(bench));
    }
  }
  return cycles;
}

void CacheMix::check_all_of_ram(CacheBench& bench) const {
  bench.block().finish();
  expect_flat(bench.ram() == flat_, "RAM after publishing");
}

// A few rows on either side of a multiple of the cache's size, so that even a large cache evicts.
u32 CacheMix::random_line() {
  const u32 window = 16 * config_.row_lines();
  const u32 line = random_.word() * config_.lines() + random_.below(window) - window / 2;
  return kRamBase + line * config_.line_size % static_cast<u32>(flat_.size());
}

u32 CacheMix::random_address() {
  if (random_.chance(40)) recent_line_ = random_line();
  return recent_line_ + random_.below(config_.line_size);
}

u32 CacheMix::random_partner(u32 address) {
  const u32 row_bytes = config_.row_lines() * config_.line_size;
  const u32 cache_bytes = config_.lines() * config_.line_size;
  const u32 other = random_line();
  switch (random_.below(12)) {
    case 0: return address;
    case 1: return address + (random_.below(17) - 8) * config_.line_size;
    case 2:
    case 3: return other;
    case 4:
    case 5: return other - other % cache_bytes + address % cache_bytes;
    default: return other - other % row_bytes + address % row_bytes;
  }
}

u32 CacheMix::random_line_count(bool for_arrays) {
  if (random_.chance(for_arrays ? 1 : 10)) return CACHE_MAX_LINES - random_.below(2) * 31;
  return 1 + random_.below(for_arrays ? config_.row_lines() + 2 : 2 * config_.row_lines() + 2);
}

OffloadRequest CacheMix::random_request() {
  const bool arrays = random_.chance(45);
  const u32 operation = random_.below(arrays ? CACHE_FROM_PLANES + 1 : CACHE_CINFO + 1);
  const u32 lines = random_line_count(arrays);
  const u32 a = random_.chance(30) ? recent_line_ : random_line();
  OffloadRequest request{
      encode_cache(arrays ? CACHE_OPCODE_ARRAYS : CACHE_OPCODE_LINES, operation, lines),
      {a, random_partner(a), random_partner(a)}};
  auto& [rs1, rs2, rs3] = request.operands;
  if (flat().contains(rs3, config_.line_size)) recent_line_ = rs3;

  if (arrays && operation == CACHE_BA_CONFIG) {
    // Products take m * m steps, so wide numbers are rare.
    constexpr std::array<u32, 8> kEdges{0, 8, 9, 13, 16, 17, 32, 33};
    rs1 = random_.chance(35) ? kEdges[random_.below(kEdges.size())] : 1 + random_.below(7);
    rs2 = random_.word() | (random_.chance(90) ? 1 : 0);
  } else if (!arrays && operation == CACHE_CINFO) {
    rs1 = random_.below(CACHE_INFO_CACHE_BYTES + 2);
  } else if (!arrays && operation == CACHE_CSET) {
    rs1 = random_.below(2) << random_.below(32);
  } else if (!arrays && operation == CACHE_CCMP) {
    rs3 = random_.chance(10) ? random_.below(2) * (CACHE_MAX_LINES + 1) : lines;
  }

  if (random_.chance(12)) request.operands[random_.below(3)] ^= 1U << random_.below(32);
  if (random_.chance(5)) request.instruction ^= 1U << random_.below(15);
  request.instruction |= random_.word() & 0xf9ff'8000;  // The register fields.
  return request;
}

u64 CacheMix::access(CacheBench& bench) {
  const u32 address = random_address();
  std::vector<u8> data(1 + random_.below(4 - address % 4));
  if (random_.chance(50)) {
    const u32 wait = *bench.link().transfer(Access::Read, address, data, 0);
    expect_flat(std::equal(data.begin(), data.end(), flat().at(address)), "a load");
    return wait;
  }
  for (u8& byte : data) byte = static_cast<u8>(random_.word());
  std::ranges::copy(data, flat().at(address));
  return *bench.link().transfer(Access::Write, address, data, 0);
}

u64 CacheMix::instruction(CacheBench& bench) {
  const OffloadRequest request = random_request();
  const OffloadResponse response = bench.offload(request);
  OffloadResponse expected = oracle_.execute(request);
  if (expected.accepted || stalled_) expected.cycles = response.cycles;
  expect_flat(response == expected, fmt::format("the response to {:#010x}", request.instruction));

  const u32 opcode = bits(request.instruction, 6, 0);
  const u32 operation = bits(request.instruction, 14, 12);
  if (opcode == CACHE_OPCODE_LINES ||
      (opcode == CACHE_OPCODE_ARRAYS && operation <= CACHE_FROM_PLANES)) {
    outcomes_.emplace(encode_cache(opcode, operation), response.accepted);
  }
  return response.cycles;
}

u64 CacheMix::write_back(CacheBench& bench) {
  const u64 cycles = bench.link().write_back();
  expect_flat(bench.ram() == flat_, "RAM after writing back");
  return cycles;
}

void CacheMix::debug_access(CacheBench& bench) {
  const u32 address = random_address();
  std::vector<u8> data(random_.below(3 * config_.line_size));
  if (!flat().contains(address, data.size())) return;
  if (random_.chance(50)) {
    bench.link().debug_transfer(Access::Read, address, data);
    expect_flat(std::equal(data.begin(), data.end(), flat().at(address)), "a debug read");
    return;
  }
  for (u8& byte : data) byte = static_cast<u8>(random_.word());
  std::ranges::copy(data, flat().at(address));
  bench.link().debug_transfer(Access::Write, address, data);
  expect_flat(std::equal(data.begin(), data.end(), &bench.ram()[address - kRamBase]),
              "RAM after a debug write");
}

}  // namespace pqvp::test
