#include "models/cache/cache.hpp"

#include "models/devices/ram.hpp"
#include "models/tlm/block_module.hpp"
#include "tests/models/bench.hpp"

// What only the model has. The bench that it shares with the RTL covers the rest.
namespace pqvp::cache {
namespace {

constexpr u32 kRam = 0x80000000;
constexpr u32 kCacheBytes = 16 * 8 * 64;

Settings small_cache(u64 ways, Replacement policy, u64 seed = 1) {
  Settings settings = default_settings(setting_specs());
  settings["lines_per_partition"] = 16;
  settings["associativity"] = ways;
  settings["replacement"] = static_cast<u64>(policy);
  settings["seed"] = seed;
  return settings;
}

// Each letter is a line, and all fall in one set. Returns `h` for each hit and `m` for each miss.
std::string outcomes(const Settings& settings, std::string_view lines) {
  std::vector<u8> ram(std::size_t{26} * kCacheBytes);
  Model cache(settings);
  PlainMemory memory({kRam, ram});
  cache.connect_memory(memory, memory.window()->memory.range());
  std::string result;
  for (const char line : lines) {
    u8 byte = 0;
    result += cache.transfer(Access::Read, kRam + (line - 'a') * kCacheBytes, {&byte, 1}, 0) == 0U
                  ? 'h'
                  : 'm';
  }
  return result;
}

}  // namespace

TEST_CASE("each replacement policy evicts its own victim") {
  CHECK(outcomes(small_cache(1, Replacement::Lru), "aabab") == "mhmmm");
  CHECK(outcomes(small_cache(2, Replacement::Lru), "abacab") == "mmhmhm");
  CHECK(outcomes(small_cache(2, Replacement::Fifo), "abacba") == "mmhmhm");
  CHECK(outcomes(small_cache(2, Replacement::Fifo), "abacab") == "mmhmmm");
}

TEST_CASE("random replacement repeats for a seed, and survives a loop that defeats LRU") {
  std::string loop;
  for (int i = 0; i < 100; ++i) loop += "abcde";
  const std::string random = outcomes(small_cache(4, Replacement::Random), loop);
  CHECK(random == outcomes(small_cache(4, Replacement::Random), loop));
  CHECK(random != outcomes(small_cache(4, Replacement::Random, 2), loop));
  CHECK(std::ranges::count(random, 'h') > 200);
  CHECK(outcomes(small_cache(4, Replacement::Lru), loop) == std::string(loop.size(), 'm'));
}

TEST_CASE("enough ways keep colliding operands in place") {
  // cxor of one line, with all three operands in one set.
  const OffloadRequest request{CACHE_OPCODE_LINES | CACHE_CXOR << 12,
                               {kRam, kRam + kCacheBytes, kRam + 2 * kCacheBytes}};
  for (const auto& [ways, cycles] : {std::pair{2U, 2 * 32 + 3 * 2U}, {4U, 2 * 32 + 2U}}) {
    std::vector<u8> ram(std::size_t{3} * kCacheBytes);
    Model cache(small_cache(ways, Replacement::Lru));
    PlainMemory memory({kRam, ram});
    cache.connect_memory(memory, memory.window()->memory.range());
    CHECK(cache.offload(request).cycles == cycles);
  }
}

TEST_CASE("over TLM a cache charges its misses, hides from the debugger and grants no DMI") {
  test::Bench bench("bench");
  BlockModule module("cache", make_model("cache", {{"lines_per_partition", 16}}),
                     {.memory = {kRam, 0x1000}});
  const Block& cache = module.block();
  Ram ram("ram", 0x1000);
  bench.socket.bind(module.socket);
  module.memory.bind(ram.socket);
  bench.run([&] {
    u32 value = 0x11223344;
    tlm::tlm_generic_payload payload;
    sc_core::sc_time delay;
    prepare_payload(payload, tlm::TLM_WRITE_COMMAND, 62, &value, 4);
    bench.socket->b_transport(payload, delay);
    CHECK(delay == sc_core::sc_time(2 * 32 * 10, sc_core::SC_NS));

    const std::vector<u32> tags = cache.save_state();
    CHECK(bench.peek(0x800, value) == 4);
    CHECK(bench.peek(64, value) == 4);
    CHECK(value == 0x1122);
    CHECK(cache.save_state() == tags);
    tlm::tlm_dmi grant;
    CHECK_FALSE(bench.socket->get_direct_mem_ptr(payload, grant));
  });
}

}  // namespace pqvp::cache
