// The compute cache's three implementations, on their links.
#include "rtl-cosim/lockstep/block_switch.hpp"
#include "tests/rtl-cosim/flat_cache.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test {
namespace {

using enum Implementation;

const std::vector<Settings> kShapes{
    {},
    {{"overlap_write_back", 1}, {"refill_cycles", 6}, {"write_back_cycles", 9}},
    {{"partitions", 1}, {"write_back_cycles", 6}},
    {{"banks", 2}, {"partitions", 1}, {"lines_per_partition", 256}, {"overlap_write_back", 1}},
    {{"line_size", 32}, {"banks", 4}, {"lines_per_partition", 32}, {"write_back_cycles", 10}},
    {{"line_size", 64},
     {"partitions", 8},
     {"lines_per_partition", 1024},
     {"refill_cycles", 32},
     {"write_back_cycles", 32},
     {"overlap_write_back", 1}},
    {{"line_size", 128}, {"partitions", 2}, {"refill_cycles", 34}, {"write_back_cycles", 35}},
    {{"line_size", 128},
     {"partitions", 16},
     {"lines_per_partition", 1024},
     {"refill_cycles", 34},
     {"write_back_cycles", 34}},
};

void check_against_flat_memory(Implementation implementation, const Settings& settings, u32 seed) {
  CAPTURE(seed);
  FlatCache flat(settings, seed);
  const auto bench = flat.make_bench(implementation);
  flat.play(*bench, flat.episode.steps.size());
  flat.check_all_of_ram(*bench);
  CHECK(bench->warnings().size() == 1);
}

TEST_CASE("The cache agrees with flat memory in each geometry") {
  const auto shape = GENERATE(range<u32>(0, static_cast<u32>(kShapes.size())));
  const Settings settings = small_cache(kShapes[shape]);
  for (u32 seed = 0; seed < (settings.at("line_size") <= 32 ? 5 : 1); ++seed) {
    check_against_flat_memory(seed == 0 ? Lockstep : Model, settings, 8 * seed + shape);
  }
}

TEST_CASE("The set-associative cache model agrees with flat memory") {
  const u32 ways = GENERATE(2, 4, 8, 16);
  const u32 replacement = GENERATE(0, 1, 2);
  CAPTURE(ways, replacement);
  for (u32 seed = 0; seed < 6; ++seed) {
    check_against_flat_memory(Model,
                              small_cache({{"associativity", ways}, {"replacement", replacement}}),
                              100 * ways + 10 * replacement + seed);
  }
}

// In small_cache(), a row is 64 bytes, and addresses 1024 bytes apart collide.
TEST_CASE("Loads, stores and writing back take the cache's documented cycles") {
  const Implementation implementation = GENERATE(Model, Rtl);
  const u32 overlap = GENERATE(0, 1);
  CacheBench bench(implementation, small_cache({{"overlap_write_back", overlap}}));
  CHECK(bench.load(0) == 10);
  CHECK(bench.load(15) == 0);
  CHECK(bench.store(1024) == 10);
  CHECK(bench.load(0) == (overlap != 0 ? 10 : 7 + 10));
  CHECK(bench.store(0) == 0);
  CHECK(bench.store(16) == 10);
  CHECK(bench.link().write_back() == 16 + 2 * 7);
  CHECK(bench.link().write_back() == 16);
  CHECK(bench.load(16) == 0);
}

TEST_CASE("Line instructions take the cache's documented cycles") {
  CacheBench bench(GENERATE(Model, Rtl), small_cache());
  // Two chunks, and no refill for the lines that are only written.
  CHECK(bench.on_lines(CACHE_CXOR, 256, 0, 128, 5) == 2 * 5 * 10 + 2 * 2);
  CHECK(bench.on_lines(CACHE_CXOR, 256, 0, 128, 5) == 2 * 2);
  CHECK(bench.on_lines(CACHE_CSET, 1024 + 256, 0, 0, 4) == 4 * 7 + 2);
  CHECK(bench.counter("slow_instructions") == 0);

  // No shared bit lines: two visits for each line.
  CHECK(bench.on_lines(CACHE_CCPY, 512 + 16, 0, 0, 3) == 3 * 2 * 2);
  // A collision: b evicts a, and d, which is a, comes back without a refill.
  CHECK(bench.on_lines(CACHE_CAND, 0, 0, 1024, 1) == 2 + (10 + 2) + 2);
  CHECK(bench.counter("slow_instructions") == 2);
  CHECK(bench.warnings().size() == 1);
  CHECK(bench.on_lines(CACHE_CCPY, 16, 0, 0, 2) == 0);
}

TEST_CASE("Bit arrays take the cache's documented cycles") {
  CacheBench bench(GENERATE(Model, Rtl), small_cache());
  bench.on_lines(CACHE_CSET, 0, 0, 0, 64);
  CHECK(bench.configure(4, 0b0011) == 1);
  CHECK(bench.on_arrays(CACHE_BA_ADD, 512, 0, 256, 4) == 2 * 4);
  CHECK(bench.on_arrays(CACHE_BA_MUL, 512, 0, 256, 4) == 2 * (4 + 4 + 3 + 2 + 1));
  CHECK(bench.on_arrays(CACHE_BA_GFMUL, 512, 0, 256, 4) == 2 * (3 + 4 + 4 * 4));
  CHECK(bench.on_arrays(CACHE_TO_PLANES, 512, 16, 0, 2) == 2 * 2 * (8 + 4));
  CHECK(bench.on_arrays(CACHE_FROM_PLANES, 16, 512, 0, 2) == 2 * 2 * (4 + 8));
  CHECK(bench.counter("slow_instructions") == 0);
}

TEST_CASE("ccmp sees a difference in any one byte, and none beyond its lines") {
  CacheBench bench(Lockstep, small_cache());
  const u32 b = GENERATE(256, 256 + 16, 1024);
  const auto compare = [&] {
    return bench
        .offload({encode_cache(CACHE_OPCODE_LINES, CACHE_CCMP), {kRamBase, kRamBase + b, 5}})
        .result;
  };
  for (u32 offset = 0; offset < 6 * 16; ++offset) {
    CAPTURE(b, offset);
    bench.store(b + offset, static_cast<u8>(1 << offset % 8));
    REQUIRE(compare() == (offset < 5 * 16 ? 1 : 0));
    bench.store(b + offset, 0);
    REQUIRE(compare() == 0);
  }
}

TEST_CASE("The cache's state moves between any two implementations") {
  FlatCache flat(small_cache(), 5);
  const auto from = flat.make_bench(GENERATE(Model, Rtl));
  flat.play(*from, 150);
  flat.check_all_of_ram(*from);

  const auto to = flat.make_bench(GENERATE(Model, Rtl, Lockstep));
  to->block().load_state(from->block().save_state());
  CHECK(to->block().save_state() == from->block().save_state());

  FlatCache same(small_cache(), 5);
  const auto unmoved = same.make_bench(Model);
  same.play(*unmoved, 150);
  CHECK(flat.play(*to, 150) == same.play(*unmoved, 150));
  flat.check_all_of_ram(*to);
}

TEST_CASE(
    "Switching the cache to lockstep reads only the pages in use, and sees what has changed") {
  struct CountingRam : PlainMemory {
    using PlainMemory::PlainMemory;
    bool debug_transfer(Access access, u32 address, std::span<u8> data) override {
      moved += data.size();
      return PlainMemory::debug_transfer(access, address, data);
    }
    std::size_t moved = 0;
  };
  std::vector<u8> bytes(16 << 20);
  CountingRam ram({kRamBase, bytes});
  const auto make = [](Implementation implementation) {
    return make_block(*find_block_type("cache"), small_cache(), implementation,
                      plugin_path("cache"));
  };
  BlockSwitch cache("cache", make(Model), make(Lockstep));
  cache.connect_memory(ram, ram.window()->memory.range());

  constexpr u32 kSource = kRamBase + 0x5000;
  constexpr u32 kCopy = kRamBase + 0x90'0040;
  for (u8 round = 1; round <= 4; ++round) {
    // The end of the region compares this byte, since it shares a page with the copy.
    bytes[kCopy + 16 - kRamBase] = round;
    u8 byte = round;
    cache.memory_target()->transfer(Access::Write, kSource, {&byte, 1}, 0);
    cache.use_rtl(true);
    cache.offload_target()->offload(
        {encode_cache(CACHE_OPCODE_LINES, CACHE_CCPY), {kSource, 0, kCopy}});
    cache.use_rtl(false);
    CHECK(bytes[kCopy - kRamBase] == round);
  }
  CHECK(ram.moved < 200'000);
}

TEST_CASE("The cache's RTL refuses a state that it cannot have") {
  CacheBench bench(Rtl, small_cache());
  std::vector<u32> state = bench.block().save_state();
  const auto load = [&] { bench.block().load_state(state); };
  state[2] = kRamBase + 16 + 1;
  CHECK_THAT(refusal_from(load), contains("line 0 of the saved state"));
  state[0] = 33;
  CHECK_THAT(refusal_from(load), contains("m = 33"));
  state.pop_back();
  CHECK_THAT(refusal_from(load), contains("66 words of state, not 65"));
}

TEST_CASE("A cache setting beyond the RTL is refused with the way out") {
  const auto [changes, way_out] = GENERATE(table<Settings, std::string>({
      {Settings{{"associativity", 2}}, "--set cache.associativity=1,"},
      {Settings{{"line_size", 256}}, "--set cache.line_size=128,"},
      {Settings{{"banks", 4}, {"partitions", 8}}, "--set cache.partitions=4,"},
      {Settings{{"refill_cycles", 5}}, "--set cache.refill_cycles=6,"},
      {Settings{{"line_size", 32}}, "--set cache.write_back_cycles=10,"},
  }));
  const Settings settings = small_cache(changes);
  CHECK_THAT(refusal_from([&] { const CacheBench bench(Rtl, settings); }), contains(way_out));
  CHECK_NOTHROW(CacheBench(Model, settings));
}

TEST_CASE("Lockstep catches a wrong tag that nothing has read") {
  CacheBench bench(Lockstep, small_cache(), "planted/cache-dirty");
  bench.store(0);
  CHECK_THAT(mismatch_from([&] { bench.block().finish(); }),
             contains("of the final state differs"));
}

TEST_CASE("Lockstep checks what a write-back of everything leaves in RAM") {
  CacheBench bench(Lockstep, small_cache(), "planted/cache-evict");
  bench.store(0);
  CHECK(mismatch_from([&] { bench.link().write_back(); }) ==
        "cache: written-back byte at 0x80000000 differs: RTL 0x5a, model 0xa5");
}

}  // namespace
}  // namespace pqvp::test
